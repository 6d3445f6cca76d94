// The browser's files, as the module's `host.rs` reads and writes them.

/** A read from the browser costs about as much as copying this many bytes. */
const SLICE_BYTES = 512 << 10;
const SLICES_HELD = 8;
/** New bytes are handed to the browser in parts of this size, so that none pile up here. */
const PART_BYTES = 8 << 20;

class BlobReader {
  /** By index, the least recently used first. */
  #slices = new Map();

  constructor(blob) {
    this.blob = blob;
    this.name = blob.name ?? "";
    this.length = blob.size;
  }

  read(offset, into) {
    for (let done = 0; done < into.length; ) {
      const skip = (offset + done) % SLICE_BYTES;
      const part = this.#slice(offset + done - skip).subarray(skip, skip + into.length - done);
      if (part.length === 0) throw new Error("the file has shrunk");
      into.set(part, done);
      done += part.length;
    }
  }

  #slice(start) {
    let slice = this.#slices.get(start);
    if (!slice) {
      const part = this.blob.slice(start, start + SLICE_BYTES);
      slice = new Uint8Array(new FileReaderSync().readAsArrayBuffer(part));
      host.progress(start / this.length);
    }
    this.#slices.delete(start);
    this.#slices.set(start, slice);
    if (this.#slices.size > SLICES_HELD) this.#slices.delete(this.#slices.keys().next().value);
    return slice;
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
