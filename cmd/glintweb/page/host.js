// Gives a Go program the host's files, output and exit status, by the calls that files.go answers.

// post is synchronous, because Go's runtime prints without waiting.
function post(path, body) {
	const request = new XMLHttpRequest();
	request.open("POST", path, false);
	request.send(JSON.stringify(body));
	return request.responseText;
}

function call(name, args) {
	const { result, code } = JSON.parse(post(`fs/${name}`, args));
	if (code) {
		throw Object.assign(new Error(code), { code });
	}
	return result;
}

function stats(known) {
	const unknown = { dev: 0, ino: 0, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 0, blocks: 0, atimeMs: 0, ctimeMs: 0 };
	return { ...unknown, ...known, isDirectory: () => known.directory };
}

export function connect(go, dir) {
	const resolve = (path) => (path.startsWith("/") ? path : `${dir}/${path}`);
	const write = (fd, bytes, position) => call("write", { fd, data: bytes.toBase64(), position });
	const calls = {
		open: (path, flags, mode) => call("open", { path: resolve(path), flags, mode }),
		close: (fd) => call("close", { fd }),
		read(fd, into, offset, length, position) {
			const bytes = Uint8Array.fromBase64(call("read", { fd, length, position }));
			into.set(bytes, offset);
			return bytes.length;
		},
		write: (fd, bytes, offset, length, position) => write(fd, bytes.subarray(offset, offset + length), position),
		fstat: (fd) => stats(call("fstat", { fd })),
		stat: (path) => stats(call("stat", { path: resolve(path) })),
		lstat: (path) => stats(call("lstat", { path: resolve(path) })),
		readdir: (path) => call("readdir", { path: resolve(path) }),
		mkdir: (path, mode) => call("mkdir", { path: resolve(path), mode }),
		unlink: (path) => call("remove", { path: resolve(path) }),
		rmdir: (path) => call("remove", { path: resolve(path) }),
		rename: (path, to) => call("rename", { path: resolve(path), to: resolve(to) }),
		chmod: (path, mode) => call("chmod", { path: resolve(path), mode }),
		utimes: (path, accessed, modified) => call("utimes", { path: resolve(path), accessed, modified }),
		ftruncate: (fd, length) => call("ftruncate", { fd, length }),
	};
	for (const [name, f] of Object.entries(calls)) {
		fs[name] = (...args) => {
			const callback = args.pop();
			let result;
			try {
				result = f(...args);
			} catch (error) {
				callback(error);
				return;
			}
			callback(null, result);
		};
	}
	fs.writeSync = write;
	fs.constants = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 4, O_TRUNC: 8, O_APPEND: 16, O_EXCL: 32, O_DIRECTORY: 64 };
	path.resolve = resolve;
	process.cwd = () => dir;
	process.chdir = (to) => { dir = resolve(to); };
	go.exit = (status) => post(`exit/${status}`, {});

	// What Go throws in a callback, such as a stack overflow, would otherwise leave the run hanging.
	const fail = (error) => {
		if (!go.exited) {
			write(2, new TextEncoder().encode(`${error?.stack ?? error}\n`));
			go.exit(2);
		}
	};
	addEventListener("error", (event) => fail(event.error));
	addEventListener("unhandledrejection", (event) => fail(event.reason));
}
