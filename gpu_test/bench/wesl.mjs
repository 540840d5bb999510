// Links WESL with npm's package wesl. Each line of input is {source, count}, where
// the source is the JSON of {root, files, packages}. Each line of output is the CPU
// nanoseconds that so many links took.
import { createInterface } from "node:readline";
import { link } from "wesl";

let warm = false;
for await (const line of createInterface({ input: process.stdin })) {
  const { source, count } = JSON.parse(line);
  const { root, files, packages } = JSON.parse(source);
  const libs = Object.entries(packages).map(([name, modules]) => ({ name, edition: "unstable_2025_1", modules }));
  const once = async () => (await link({ weslSrc: files, rootModuleName: root, libs })).dest;
  for (let i = 0; i < 30 && !warm; i++) await once(); // Let the JIT compiler finish.
  warm = true;
  const start = process.cpuUsage();
  for (let i = 0; i < count; i++) await once();
  const { user, system } = process.cpuUsage(start);
  console.log((user + system) * 1000);
}
