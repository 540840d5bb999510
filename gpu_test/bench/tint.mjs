// Compiles WGSL with Tint, through Dawn's null back end. Each line of input is
// {source, count}, and each line of output the CPU nanoseconds that it took, or -1.
import { createInterface } from "node:readline";
import { create } from "webgpu";

const gpu = create(["backend=null", "enable-dawn-features=allow_unsafe_apis"]);
const adapter = await gpu.requestAdapter();
const device = await adapter.requestDevice({ requiredFeatures: [...adapter.features] });
let serial = 0;
for await (const line of createInterface({ input: process.stdin })) {
  const { source, count } = JSON.parse(line);
  // Dawn keeps modules by their text, so each gets a comment of its own.
  const texts = Array.from({ length: count }, () => `${source}\n// ${serial++}`);
  device.pushErrorScope("validation");
  const start = process.cpuUsage();
  for (const code of texts) device.createShaderModule({ code });
  const { user, system } = process.cpuUsage(start);
  console.log((await device.popErrorScope()) ? -1 : (user + system) * 1000);
}
process.exit(gpu ? 0 : 1); // Naming gpu keeps it from the collector until here.
