// The JavaScript half of glint's browser driver. The Go half evaluates it, unless the page
// has loaded it already.
"use strict";

globalThis.glintBrowserDriver = (() => {
	const aspects = ["all", "depth-only", "stencil-only"];
	const indexFormats = [undefined, "uint16", "uint32"];
	const loadOps = ["clear", "load"];
	const storeOps = ["store", "discard"];
	const errorFilters = ["validation", "out-of-memory", "internal"];
	const none = 0xffffffff;
	const optional = (word) => (word === none ? undefined : word);
	const wide = (words, at) => words[at] + words[at + 1] * 2 ** 32;

	// A Reader takes values from a part of a stream, as stream.go puts them there.
	class Reader {
		constructor(stream, at) {
			this.stream = stream;
			this.words = stream.words;
			this.objects = stream.objects;
			this.at = at;
		}

		word() { return this.words[this.at++]; }
		wide() { return wide(this.words, this.skip(2)); }
		float() { return this.stream.view.getFloat32(4 * this.at++, true); }
		double() { return this.stream.view.getFloat64(4 * this.skip(2), true); }
		object() { return this.objects[this.words[this.at++]]; }
		triple() { return [this.word(), this.word(), this.word()]; }

		// skip passes over some words, and returns the place of the first.
		skip(count) {
			this.at += count;
			return this.at - count;
		}

		table() { return new Reader(this.stream, this.skip(this.word())); }

		textureSide() { return { texture: this.object(), mipLevel: this.word(), origin: this.triple(), aspect: aspects[this.word()] }; }
		bufferSide() { return { buffer: this.object(), offset: this.wide(), bytesPerRow: this.word(), rowsPerImage: this.word() }; }
		copy() { return { src: this.textureSide(), dst: this.textureSide(), buffer: this.bufferSide(), size: this.triple() }; }

		timestamps() {
			const querySet = this.object();
			return querySet && { querySet, beginningOfPassWriteIndex: optional(this.word()), endOfPassWriteIndex: optional(this.word()) };
		}

		color() {
			const view = this.object();
			if (!view) {
				return null;
			}
			return {
				view, depthSlice: optional(this.word()), resolveTarget: this.object(),
				loadOp: loadOps[this.word()], storeOp: storeOps[this.word()],
				clearValue: [this.double(), this.double(), this.double(), this.double()],
				drawnSamples: optional(this.word()), // which is for drawClear, and means nothing to WebGPU
			};
		}

		depthStencil() {
			const view = this.object();
			return view && {
				view, depthClearValue: this.float(), stencilClearValue: this.word(),
				depthReadOnly: this.word() !== 0, depthLoadOp: loadOps[this.word()], depthStoreOp: storeOps[this.word()],
				stencilReadOnly: this.word() !== 0, stencilLoadOp: loadOps[this.word()], stencilStoreOp: storeOps[this.word()],
			};
		}

		renderPass() {
			return {
				colorAttachments: Array.from({ length: this.word() }, () => this.color()),
				depthStencilAttachment: this.depthStencil(),
				occlusionQuerySet: this.object(),
				timestampWrites: this.timestamps(),
				maxDrawCount: Number.MAX_SAFE_INTEGER,
			};
		}
	}

	// Chromium discards all of a volume's slices with one. So keepSlices has a pass keep
	// such a slice, and returns it, to be cleared after the pass.
	function keepSlices(descriptor) {
		const discarded = descriptor.colorAttachments.filter((c) => c?.depthSlice !== undefined && c.storeOp === "discard");
		for (const c of discarded) {
			c.storeOp = "store";
		}
		return discarded;
	}

	function clearView(encoder, view, depthSlice) {
		encoder.beginRenderPass({ colorAttachments: [{ view, depthSlice, loadOp: "clear", storeOp: "store" }] }).end();
	}

	const commandWords = 8; // op, a, b, c, and the two words each of x and y

	// replay gives the next list of a stream to a command encoder. With replayPass it is the twin
	// of Replay in Go's package driver, whose list.go has the ops, and says what their fields hold.
	function replay(commands, list, encoder, device) {
		const { words } = list;
		const start = commands.skip(list.word() * commandWords), end = commands.at;
		const named = list.table(), numbers = list.table(), bytes = list.table();
		const copies = list.table(), passes = list.table(), timestamps = list.table();
		for (let at = start; at < end; at += commandWords) {
			const x = wide(words, at + 4), y = wide(words, at + 6);
			switch (words[at]) {
			case 0: encoder.copyBufferToBuffer(named.object(), x, named.object(), y, wide(words, at + 1)); break;
			case 1: encoder.clearBuffer(named.object(), x, y); break;
			case 2: { const { buffer, dst, size } = copies.copy(); encoder.copyBufferToTexture(buffer, dst, size); break; }
			case 3: { const { src, buffer, size } = copies.copy(); encoder.copyTextureToBuffer(src, buffer, size); break; }
			case 4: { const { src, dst, size } = copies.copy(); encoder.copyTextureToTexture(src, dst, size); break; }
			case 5: encoder.resolveQuerySet(named.object(), words[at + 1], words[at + 2], named.object(), x); break;
			case 6: {
				const pass = encoder.beginComputePass({ timestampWrites: timestamps.timestamps() });
				at = replayPass(pass, words, at, named, numbers, bytes);
				break;
			}
			case 8: {
				const descriptor = passes.renderPass();
				const discarded = keepSlices(descriptor);
				for (const color of descriptor.colorAttachments.filter((c) => c?.drawnSamples)) {
					device.drawClear(encoder, color);
				}
				at = replayPass(encoder.beginRenderPass(descriptor), words, at, named, numbers, bytes);
				for (const slice of discarded) {
					clearView(encoder, slice.view, slice.depthSlice);
				}
				break;
			}
			default: throw new Error("the command stream has an unknown op");
			}
		}
	}

	// replayPass runs the commands after the one that begins a pass, and returns the place of the
	// one that ends it.
	function replayPass(pass, words, begin, named, numbers, bytes) {
		for (let at = begin + commandWords; ; at += commandWords) {
			const a = words[at + 1], b = words[at + 2], c = words[at + 3], x = at + 4, y = at + 6;
			switch (words[at]) {
			case 7: case 9: pass.end(); return at;
			case 10: pass.setPipeline(named.object()); break;
			case 11:
				if (b === 0) { // The short form is much quicker.
					pass.setBindGroup(a, named.object());
				} else {
					pass.setBindGroup(a, named.object(), words, numbers.skip(b), b);
				}
				break;
			case 12: pass.setImmediates(0, words, bytes.skip(a / 4), a / 4); break;
			case 13: pass.dispatchWorkgroups(a, b, c); break;
			case 14: pass.dispatchWorkgroupsIndirect(named.object(), wide(words, x)); break;
			case 15: pass.setVertexBuffer(a, named.object(), wide(words, x), wide(words, y)); break;
			case 16: pass.setIndexBuffer(named.object(), indexFormats[a], wide(words, x), wide(words, y)); break;
			case 17: pass.setViewport(numbers.float(), numbers.float(), numbers.float(), numbers.float(), numbers.float(), numbers.float()); break;
			case 18: pass.setScissorRect(a, b, c, words[x]); break;
			case 19: pass.setBlendConstant([numbers.float(), numbers.float(), numbers.float(), numbers.float()]); break;
			case 20: pass.setStencilReference(a); break;
			case 21: pass.beginOcclusionQuery(a); break;
			case 22: pass.endOcclusionQuery(); break;
			case 23: pass.draw(a, b, c, words[x]); break;
			case 24: pass.drawIndexed(a, b, c, words[x] | 0, words[y]); break;
			case 25: pass.drawIndirect(named.object(), wide(words, x)); break;
			case 26: pass.drawIndexedIndirect(named.object(), wide(words, x)); break;
			default: throw new Error("the command stream has an unknown op");
			}
		}
	}

	// clearShader covers its target with the three 10-bit channels of the instance's number.
	const clearShader = `
		struct Corner { @builtin(position) position: vec4f, @location(0) @interpolate(flat, either) color: u32 }
		@vertex fn vertex(@builtin(vertex_index) i: u32, @builtin(instance_index) color: u32) -> Corner {
			return Corner(vec4f(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, 0, 1), color);
		}
		@fragment fn fragment(corner: Corner) -> @location(0) vec4u {
			return (vec4(corner.color) >> vec4(0, 10, 20, 30)) & vec4(1023);
		}`;

	// A Device wraps a GPUDevice. It calls reached(serial) as each submission ends,
	// and failed(message) for an error or the device's loss.
	class Device {
		constructor(device, reached, failed) {
			this.device = device;
			this.reached = reached;
			this.failed = failed;
			this.objects = []; // 0 stands for no object
			this.last = Promise.resolve(); // the end of the last submission
			this.clearPipelines = []; // of drawClear, by the number of samples
			this.watchErrors();
			device.lost.then((info) => this.failed(info.message || info.reason));
		}

		// Errors are gathered in scopes, since an event might come after the end of its submission.
		watchErrors() { errorFilters.forEach((filter) => this.device.pushErrorScope(filter)); }

		takeErrors() {
			const errors = errorFilters.map(() => this.device.popErrorScope());
			this.watchErrors();
			return Promise.all(errors);
		}

		keep(id, object) { this.objects[id] = object; }

		destroy(id) {
			this.objects[id].destroy?.();
			this.objects[id] = undefined;
		}

		// submit runs a stream, and then maps the staging buffers of its reads. The stream's
		// commands end at the word middle, and the rest at the word end.
		submit(serial, bytes, middle, end, staging) {
			const encoder = this.device.createCommandEncoder();
			const stream = { words: new Uint32Array(bytes.buffer), view: new DataView(bytes.buffer), objects: this.objects };
			const commands = new Reader(stream, 0), lists = new Reader(stream, middle);
			while (lists.at < end) {
				replay(commands, lists, encoder, this);
			}
			this.device.queue.submit([encoder.finish()]);

			// A mapping fails if its read is given up, or for a cause that is reported anyway.
			const mapped = staging.map((buffer) => buffer.mapAsync(1 /* GPUMapMode.READ */).catch(() => {}));
			this.last = Promise.all([this.takeErrors(), this.device.queue.onSubmittedWorkDone(), this.last, ...mapped]).then(
				([errors]) => {
					const error = errors.find((e) => e);
					if (error) {
						this.failed(error.message);
					} else {
						this.reached(serial);
					}
				},
				(error) => this.failed(error.message));
		}

		// pipeline compiles the code of each stage in the descriptor, and calls the method.
		async pipeline(method, descriptor) {
			this.device.pushErrorScope("validation");
			for (const stage of [descriptor.compute, descriptor.vertex, descriptor.fragment]) {
				if (stage) {
					stage.module = this.device.createShaderModule({ label: descriptor.label, code: stage.code });
				}
			}
			const refusal = this.device.popErrorScope();
			try {
				return await this.device[method](descriptor);
			} catch (error) {
				throw (await refusal) ?? error; // A shader's own error says more.
			}
		}

		// drawClear clears an attachment of rgb10a2uint in a pass of its own, and has the next pass load it.
		drawClear(encoder, color) {
			const { view, depthSlice, clearValue, drawnSamples: count } = color;
			if (!this.clearPipelines[count]) {
				const module = this.device.createShaderModule({ code: clearShader });
				const targets = [{ format: "rgb10a2uint", writeMask: 7 }]; // Alpha is cleared well.
				this.clearPipelines[count] = this.device.createRenderPipeline({ layout: "auto", vertex: { module }, fragment: { module, targets }, multisample: { count } });
			}
			const [red, green, blue] = clearValue;
			const pass = encoder.beginRenderPass({ colorAttachments: [{ view, depthSlice, clearValue, loadOp: "clear", storeOp: "store" }] });
			pass.setPipeline(this.clearPipelines[count]);
			pass.draw(3, 1, 0, red | green << 10 | blue << 20);
			pass.end();
			color.loadOp = "load";
		}

		// clear fills a texture with zeros.
		clear(texture) {
			const encoder = this.device.createCommandEncoder();
			clearView(encoder, texture.createView());
			this.device.queue.submit([encoder.finish()]);
		}

		// present copies a texture to a canvas, which takes its size.
		present(texture, context) {
			const { width, height } = texture;
			if (context.canvas.width !== width || context.canvas.height !== height) {
				Object.assign(context.canvas, { width, height });
			}
			const encoder = this.device.createCommandEncoder();
			encoder.copyTextureToTexture({ texture }, { texture: context.getCurrentTexture() }, [width, height]);
			this.device.queue.submit([encoder.finish()]);
		}

		close() {
			this.reached = this.failed = () => {}; // Go releases them.
			this.device.destroy();
		}
	}

	async function adapter() {
		const found = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
		if (!found) {
			throw new Error("the browser offers no adapter");
		}
		return found;
	}

	// An adapter gives only one device, so each asks for its own.
	async function open(requiredFeatures, requiredLimits, reached, failed) {
		const device = await (await adapter()).requestDevice({ requiredFeatures, requiredLimits });
		return new Device(device, reached, failed);
	}

	return { version: 2, adapter, open };
})();
