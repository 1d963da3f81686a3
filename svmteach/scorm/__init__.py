"""`svmcore scorm`: practice that reports to the gradebook of an LMS, as a SCORM 1.2 package."""
