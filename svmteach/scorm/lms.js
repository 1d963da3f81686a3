// One session with the LMS, through SCORM 1.2's API.

/** @typedef {NonNullable<ReturnType<typeof connect>>} Lms */

/** @type {(start: Window | null) => any} It is in a frame around this one. */
function apiAround(start) {
  for (let frame = start; frame; frame = frame.parent === frame ? null : frame.parent) {
    try {
      if (Reflect.get(frame, "API")) return Reflect.get(frame, "API");
    } catch {
      // That frame is from another site.
    }
  }
  return null;
}

/** @param {number} milliseconds As HH:MM:SS. */
export function onTheClock(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(part).padStart(2, "0")).join(":");
}

// Null if there is no LMS, or it refuses to start.
export function connect() {
  const api = apiAround(window) ?? apiAround(window.opener ?? window.top?.opener);
  if (String(api?.LMSInitialize("")) !== "true") return null;
  const began = Date.now();
  let isOpen = true;

  /** @type {(name: string, ...words: string[]) => boolean} */
  const succeeds = (name, ...words) => isOpen && String(api[name](...words)) === "true";
  /** @type {(name: string, value: string | number) => boolean} */
  const set = (name, value) => succeeds("LMSSetValue", `cmi.${name}`, String(value));
  const noteTime = () => set("core.session_time", onTheClock(Date.now() - began));

  return {
    set,
    /** @param {string} name */
    get: (name) => (isOpen ? String(api.LMSGetValue(`cmi.${name}`) ?? "") : ""),
    commit() {
      noteTime();
      return succeeds("LMSCommit", "");
    },
    finish() {
      noteTime();
      succeeds("LMSFinish", "");
      isOpen = false;
    },
  };
}
