// Baekjoon ran on Linux. Solutions read "/dev/stdin", which Windows lacks, and many choose a file of
// their own on any other platform. So Node is made to look as it did there.
if (process.platform !== "linux") {
  const fs = require("fs");
  const { readFileSync, createReadStream } = fs;
  const isStdin = (path) => path === "/dev/stdin";
  fs.readFileSync = (path, ...rest) => readFileSync(isStdin(path) ? 0 : path, ...rest);
  fs.createReadStream = (path, ...rest) => (isStdin(path) ? process.stdin : createReadStream(path, ...rest));
  Object.defineProperty(process, "platform", { value: "linux" });
}
