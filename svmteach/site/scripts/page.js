// What the build wrote into this page: see live.py.

/**
 * @typedef {{key: string, exercise: string, lacks: string, uses: number[], digest?: string,
 *   is_lesson?: boolean}} Editor
 * @typedef {{page: string, sources: string[], editable: number[], editors: Record<number, Editor>}} Page
 */

export const root = new URL(document.documentElement.dataset.content_root ?? "", location.href);

const data = document.getElementById("svm-page")?.textContent;
export const isLive = Boolean(data);

/** @type {Page} */
export const page = data ? JSON.parse(data) : { page: "", sources: [], editable: [], editors: {} };
