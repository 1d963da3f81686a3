// The record's store in a browser. localStorage is too small for it: about 5 MB for a whole host.

/** @import { Event } from "./events.js" */
/** @import { Listener, Store } from "./record.js" */
import { isEvent } from "./events.js";

const NOT_KEPT = "This browser cannot keep your answers. Download them before you leave.";
const TABLE = "events";

/** @type {(name: string) => Promise<IDBDatabase>} */
const openDatabase = (name) =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE, { keyPath: "id" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });

// Each event is a row of its own, so two tabs cannot overwrite each other.
/** @type {(name: string) => Store & {clear(): Promise<void>}} */
export function createBrowserStore(name) {
  /** @type {IDBDatabase | undefined} */
  let database;
  /** @type {Listener} */
  let listener;
  /** @type {Map<string, Event>} */
  const unsaved = new Map();
  const tabs = new BroadcastChannel(name);

  /** @type {<T>(mode: IDBTransactionMode, work: (table: IDBObjectStore) => T) => Promise<T>} */
  async function transact(mode, work) {
    try {
      database ??= await openDatabase(name);
      const transaction = database.transaction(TABLE, mode);
      const result = work(transaction.objectStore(TABLE));
      transaction.commit(); // at once, since the page may be about to close
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      return result;
    } catch (error) {
      database = undefined; // Safari closes the database of a tab that sleeps
      throw error;
    }
  }

  async function readAll() {
    try {
      const rows = await transact("readonly", (table) => table.getAll());
      listener.receive(rows.result.filter(isEvent));
    } catch {
      listener.report(NOT_KEPT);
    }
  }

  return {
    open(given) {
      listener = given;
      tabs.onmessage = ({ data }) => (data ? listener.receive(data) : location.reload());
      addEventListener("pageshow", (event) => event.persisted && readAll());
      return readAll();
    },
    async save(added, dropped) {
      for (const event of added) unsaved.set(event.id, event);
      for (const { id } of dropped) unsaved.delete(id);
      const events = [...unsaved.values()];
      if (added.length) tabs.postMessage(added);
      try {
        await transact("readwrite", (table) => {
          for (const event of events) table.put(event);
          for (const { id } of dropped) table.delete(id);
        });
        for (const { id } of events) unsaved.delete(id);
        listener.report("");
      } catch {
        listener.report(NOT_KEPT);
      }
    },
    // Other tabs load again, or they would go on showing what is gone.
    async clear() {
      await transact("readwrite", (table) => table.clear());
      tabs.postMessage(null);
    },
  };
}
