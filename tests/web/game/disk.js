// A device's storage, and a tab on it.

import { exported, importFile } from "../../../src/tansmith/web/saving/backup.js";
import { Progress } from "../../../src/tansmith/web/saving/progress.js";
import { Store } from "../../../src/tansmith/web/saving/store.js";

export class Disk {
  items = new Map();
  full = false;
  get length() {
    return this.items.size;
  }
  key = (i) => [...this.items.keys()][i] ?? null;
  getItem = (key) => this.items.get(key) ?? null;
  removeItem = (key) => this.items.delete(key);
  setItem(key, value) {
    if (this.full) throw new DOMException("no room", "QuotaExceededError");
    this.items.set(key, value);
  }
}

export function tab(disk = new Disk(), open = () => disk) {
  const notices = [];
  const store = new Store(open, (notice) => notices.push(notice));
  return Object.assign(new Progress(store), {
    disk,
    notices,
    store,
    exported: () => exported(store),
    import: (text) => importFile(store, new Blob([text])),
  });
}
