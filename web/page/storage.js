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
  async remember(files) {
    // A browser may store a picked file as a mere reference, which fails once the file has moved.
    const copy = async (file) => new File([await new Response(file.stream()).blob()], file.name);
    const copies = await Promise.all(files.map(copy));
    await inStore("readwrite", (store) => store.put(copies, KEY));
  },
  recall: () => inStore("readonly", (store) => store.get(KEY)),
  forget: () => inStore("readwrite", (store) => store.delete(KEY)),
};
