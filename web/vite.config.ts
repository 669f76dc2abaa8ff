import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { defineConfig, type Plugin } from "vite";
import { encode } from "./src/engine/base85.ts";

/** Puts the script, the styles and the engine into the page, under a policy that allows no other script and no request. */
function oneFile(): Plugin {
  return {
    name: "one-file",
    enforce: "post",
    generateBundle(_, bundle): void {
      const take = (extension: string): string => {
        const files = Object.values(bundle).filter((file) => file.fileName.endsWith(extension));
        for (const file of files) delete bundle[file.fileName];
        return files.map((file) => (file.type === "chunk" ? file.code : String(file.source))).join("\n");
      };
      const script = take(".js").replaceAll("</script", "<\\/script").replaceAll("<!--", "\\x3C!--");
      const hash = createHash("sha256").update(script).digest("base64");
      const policy = [
        "default-src 'none'",
        `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
        "worker-src blob:",
        "style-src 'unsafe-inline'",
        "img-src data:",
        "base-uri 'none'",
      ].join("; ");
      // Browsers unpack gzip by themselves, but that would make the page two fifths larger.
      const packed = execFileSync("xz", ["-6e", "--check=crc32", "--stdout", "generated/engine_bg.wasm"], {
        maxBuffer: 1 << 24,
      });
      const head = `<meta http-equiv="Content-Security-Policy" content="${policy}">\n<style>${take(".css")}</style>`;
      const tail = `<script id="engine" type="application/x-xz">${encode(packed)}</script>\n<script type="module">${script}</script>`;
      const page = take(".html")
        .replace(/<script type="module".*?<\/script>|<link rel="stylesheet".*?>/g, "")
        .replace("</head>", () => `${head}\n</head>`)
        .replace("</body>", () => `${tail}\n</body>`);
      this.emitFile({ type: "asset", fileName: "flipwise.html", source: page });
    },
  };
}

export default defineConfig({
  plugins: [oneFile()],
  // The unpacker asks for Node's streams only where there are none.
  resolve: { alias: { "stream/web": "data:text/javascript,export{}" } },
  // A module worker cannot be started from a page that was opened as a file.
  worker: { format: "iife" },
  build: { outDir: "../dist", emptyOutDir: false, modulePreload: false, cssCodeSplit: false },
});
