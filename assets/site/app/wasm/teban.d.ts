// The build puts wasm-bindgen's teban.js here. core/engine.js gives its exports their types.
export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
