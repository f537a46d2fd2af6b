// Baekjoon ran on Linux, in a folder from which "dev/stdin" led to "/dev/stdin". Solutions read their
// input by either name, and many choose a file of their own on any other platform. So Node is made
// to look as it did there.
const fs = require("fs");
const { readFileSync, createReadStream } = fs;
const isLinux = process.platform === "linux";
const isStdin = (path) => typeof path === "string" && /^(\.{0,2}\/)*dev\/stdin$/.test(path);

// Windows has no such file, but any platform can read descriptor 0.
const stdin = isLinux ? "/dev/stdin" : 0;
fs.readFileSync = (path, ...rest) => readFileSync(isStdin(path) ? stdin : path, ...rest);
fs.createReadStream = (path, ...rest) => (isStdin(path) ? process.stdin : createReadStream(path, ...rest));
Object.defineProperty(process, "platform", { value: "linux" });
