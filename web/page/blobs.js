// The browser's files, as the module's `host.rs` reads and writes them.

/** Asking the browser for a slice costs about as much as copying this many bytes. */
const SLICE_BYTES = 512 << 10;
/** A read this long is taken for part of a pass over the whole file, which gets longer slices. */
const LONG_READ_BYTES = 128 << 10;
const LONG_SLICE_BYTES = 4 << 20;
const SLICES_HELD = 2;
/** Each run reads again the scattered sectors that opening a disc has read, so those are kept. */
const PAGE_BYTES = 4 << 10;
const PAGES_KEPT = (24 << 20) / PAGE_BYTES;
/** New bytes are handed to the browser in parts of this size, so that none pile up here. */
const PART_BYTES = 8 << 20;

/**
 * Frees buffers now, by sending them where nobody listens. Chromium would collect them only once the
 * call has ended, hundreds of MiB later, even after `ArrayBuffer.transfer`.
 */
function free(buffers) {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(null, buffers);
  port2.close();
  port1.close();
}

class BlobReader {
  /** Each has a `start` and `bytes`. The newest is last. */
  #slices = [];
  /** By where they start. */
  #pages = new Map();

  constructor(blob) {
    this.blob = blob;
    this.name = blob.name ?? "";
    this.length = blob.size;
  }

  read(offset, into) {
    const isLong = into.length >= LONG_READ_BYTES;
    for (let done = 0; done < into.length; ) {
      const at = offset + done;
      const ahead = isLong ? this.#fromSlice(at, LONG_SLICE_BYTES) : this.#fromPage(at);
      if (ahead.length === 0) throw new Error("the file has shrunk");
      into.set(ahead.subarray(0, into.length - done), done);
      done += ahead.length;
    }
  }

  /** The bytes from `at` to the end of its page. */
  #fromPage(at) {
    const start = at - (at % PAGE_BYTES);
    if (!this.#pages.has(start)) {
      if (this.#pages.size === PAGES_KEPT) return this.#fromSlice(at, SLICE_BYTES);
      this.#pages.set(start, this.#fromSlice(start, SLICE_BYTES).slice(0, PAGE_BYTES));
    }
    return this.#pages.get(start).subarray(at - start);
  }

  /** The bytes from `at` to the end of a slice that holds them, or else of a new one of `size`. */
  #fromSlice(at, size) {
    let slice = this.#slices.find(({ start, bytes }) => start <= at && at < start + bytes.length);
    if (!slice) {
      if (this.#slices.length === SLICES_HELD) free([this.#slices.shift().bytes.buffer]);
      const start = at - (at % PAGE_BYTES);
      const buffer = new FileReaderSync().readAsArrayBuffer(this.blob.slice(start, start + size));
      slice = { start, bytes: new Uint8Array(buffer) };
      this.#slices.push(slice);
      host.progress(start / this.length);
    }
    return slice.bytes.subarray(at - slice.start);
  }
}

class BlobWriter {
  #blobs = [];
  #parts = [];
  #heldBytes = 0;

  write(bytes) {
    // `bytes` is a view of the module's memory.
    this.#parts.push(bytes.slice());
    this.#heldBytes += bytes.length;
    if (this.#heldBytes < PART_BYTES) return;
    this.#blobs.push(new Blob(this.#parts.splice(0)));
    this.#heldBytes = 0;
  }

  copy(from, start, end) {
    this.#parts.push(from.blob.slice(start, end));
  }

  finish() {
    // With this type, a browser adds no extension of its own to the download.
    const parts = [...this.#blobs, ...this.#parts];
    return new BlobReader(new Blob(parts, { type: "application/octet-stream" }));
  }
}
