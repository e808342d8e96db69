// Keeps each page's work in IndexedDB. The page's entry in the browser's history holds the key, which so outlasts a
// reload and belongs to one tab and one address.

/** Work beyond this many pages is dropped, the oldest first. */
const MOST_RECORDS = 8;
const STORE = "work";

/** @type {Promise<IDBDatabase> | undefined} */
let database;
let writes = 0;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransactionMode} mode */
async function openStore(mode) {
  if (!database) {
    const request = indexedDB.open("federball-playground");
    request.onupgradeneeded = () => request.result.createObjectStore(STORE).createIndex("time", "time");
    database = answerTo(request);
  }
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

/** @param {IDBObjectStore} store */
const keysOldestFirst = (store) => answerTo(store.index("time").getAllKeys());

/**
 * The work of this page. A new page whose address names no scene gets a copy of the latest work of any.
 * @returns {Promise<Uint8Array | undefined>}
 */
export async function recall() {
  const own = history.state?.work;
  history.replaceState({ work: own ?? `${Date.now()}-${Math.random()}` }, "");
  const store = await openStore("readonly");
  const key = own ?? (location.hash ? undefined : (await keysOldestFirst(store)).at(-1));
  return key && (await answerTo(store.get(key)))?.record;
}

/** @param {Uint8Array | undefined} record The work of this page, or nothing to forget it. */
export async function keep(record) {
  writes++;
  try {
    const key = history.state.work;
    const store = await openStore("readwrite");
    const done = new Promise((resolve, reject) => {
      store.transaction.oncomplete = resolve;
      store.transaction.onabort = () => reject(store.transaction.error);
    });
    if (record) store.put({ record, time: Date.now() }, key);
    else store.delete(key);
    const trimmed = keysOldestFirst(store).then((keys) => keys.slice(0, -MOST_RECORDS).map((old) => store.delete(old)));
    await Promise.all([trimmed, done]);
  } finally {
    writes--;
  }
}

export const isWriting = () => writes > 0;
