// Starts main.wasm as program.json says, and shows what it prints.
const program = await (await fetch("program.json")).json();
const go = new Go();
go.argv.push(...(program.args ?? []));

// Each NAME=value in the address's query is a variable, as in ?GLINT_DRIVER=cpu.
go.env = { ...program.env, ...Object.fromEntries(new URLSearchParams(location.search)) };

if (program.dir) {
	const { connect } = await import("./host.js");
	connect(go, program.dir);
} else {
	const decoder = new TextDecoder();
	fs.writeSync = (fd, bytes) => {
		document.getElementById("output").append(decoder.decode(bytes, { stream: true }));
		return bytes.length;
	};
}

try {
	const { instance } = await WebAssembly.instantiateStreaming(fetch("main.wasm"), go.importObject);
	await go.run(instance);
} catch (error) {
	fs.writeSync(2, new TextEncoder().encode(`${error}\n`));
	go.exit(1);
}
