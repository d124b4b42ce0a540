// IndexedDB, as promises. All the games of one site share the database, so its version must never rise: an older page
// could not open it then.

/**
 * @typedef {object} Tables
 * @property {IDBObjectStore} games Each game's `Identity`, by its key.
 * @property {IDBObjectStore} turns Each `StoredTurn`, by its game's key and its position.
 * @property {IDBObjectStore} saves Each `StoredSave`, by its game's key and its id.
 */

const TABLES = ["games", "turns", "saves"];

/** @type {IDBDatabase | undefined} */
let connection;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * All of one game's rows. An array sorts after every number and string.
 * @param {string} game
 */
export const rowsOf = (game) => IDBKeyRange.bound([game], [game, []]);

async function openDatabase() {
  const request = indexedDB.open("mazewright");
  request.onupgradeneeded = () => TABLES.forEach((name) => request.result.createObjectStore(name));
  const database = await resultOf(request);
  // The player has cleared the site's data. The next transaction starts a new database.
  database.onclose = database.onversionchange = () => {
    database.close();
    connection = undefined;
  };
  return database;
}

/**
 * Does all of `work` or none of it. Gives `null` if storage is blocked or full.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(tables: Tables) => Promise<T>} work
 */
export async function transact(mode, work) {
  try {
    connection ??= await openDatabase();
    const transaction = connection.transaction(TABLES, mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    });
    const [games, turns, saves] = TABLES.map((name) => transaction.objectStore(name));
    const worked = work({ games, turns, saves }).catch((error) => {
      transaction.abort();
      throw error;
    });
    return (await Promise.all([worked, committed]))[0];
  } catch {
    // Safari can lose a connection without saying so.
    connection?.close();
    connection = undefined;
    return null;
  }
}
