/**
 * What this browser keeps for one player, in IndexedDB, where all of its tabs see it.
 *
 * @typedef {{id: string, kind: string, open?: 1}} Kept `open` marks what still waits for a check.
 */

const STORE = "records";
const PATIENCE_MS = 5000;

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function inDatabase(player) {
  const opening = indexedDB.open(`fairwheel-witness-${player}`, 1);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore(STORE, { keyPath: "id" });
    store.createIndex("open", "open");
    store.createIndex("kind", "kind");
  };
  const database = await settled(opening);
  const store = (mode) => database.transaction(STORE, mode).objectStore(STORE);
  const write = (change) =>
    new Promise((resolve, reject) => {
      const writable = store("readwrite");
      writable.transaction.oncomplete = resolve;
      writable.transaction.onabort = () => reject(writable.transaction.error);
      change(writable);
    });
  return {
    lasting: true,
    get: (id) => settled(store().get(id)),
    where: (index, value) => settled(store().index(index).getAll(value)),
    put: (records) => write((writable) => records.forEach((record) => writable.put(record))),
    remove: (id) => write((writable) => writable.delete(id)),
  };
}

/** Where storage is switched off, the records last as long as the page. */
function inMemory() {
  const records = new Map();
  return {
    lasting: false,
    get: async (id) => records.get(id),
    where: async (index, value) => [...records.values()].filter((each) => each[index] === value),
    put: async (changed) => changed.forEach((record) => records.set(record.id, record)),
    remove: async (id) => records.delete(id),
  };
}

let opened;

export function openRecords() {
  opened ??= Promise.race([
    inDatabase(document.body.dataset.player).catch(inMemory),
    new Promise((resolve) => setTimeout(() => resolve(inMemory()), PATIENCE_MS)),
  ]);
  return opened;
}

/**
 * Keep a record unless one has its id: what the site said first is what it is held to.
 * @param {Kept} record
 */
export async function keepFirst(record) {
  const records = await openRecords();
  const earlier = await records.get(record.id);
  if (!earlier) await records.put([record]);
  return earlier ?? record;
}
