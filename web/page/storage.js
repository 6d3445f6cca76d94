// The remembered game, in the browser's own database.

const DATABASE = "rgpatch";
const STORE = "files";
const KEY = "game";

async function inStore(mode, ask) {
  const database = await new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const request = ask(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

const storage = {
  /** A picked file may be stored as a mere reference to its path. One made here is copied. */
  remember: (files) =>
    inStore("readwrite", (store) => store.put(files.map((file) => new File([file], file.name)), KEY)),
  recall: () => inStore("readonly", (store) => store.get(KEY)),
  forget: () => inStore("readwrite", (store) => store.delete(KEY)),
};
