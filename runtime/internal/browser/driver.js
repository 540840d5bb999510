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

	// A Reader takes the operands of commands from a stream, as encoder.go puts them there.
	class Reader {
		constructor(bytes, objects) {
			this.words = new Uint32Array(bytes.buffer);
			this.view = new DataView(bytes.buffer);
			this.objects = objects;
			this.at = 0;
		}

		word() { return this.words[this.at++]; }
		wide() { return this.word() + this.word() * 2 ** 32; }
		float() { return this.view.getFloat32(4 * this.at++, true); }
		object() { return this.objects[this.word()]; }

		double() {
			this.at += 2;
			return this.view.getFloat64(4 * (this.at - 2), true);
		}

		triple() { return [this.word(), this.word(), this.word()]; }
		bufferSide() { return { buffer: this.object(), offset: this.wide(), bytesPerRow: this.word(), rowsPerImage: this.word() }; }
		textureSide() { return { texture: this.object(), mipLevel: this.word(), origin: this.triple(), aspect: aspects[this.word()] }; }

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

	// replay gives the commands in the first count words of r to a command encoder.
	// The cases are the ops of encoder.go.
	function replay(r, count, encoder) {
		let pass;
		while (r.at < count) {
			switch (r.word()) {
			case 0: encoder.copyBufferToBuffer(r.object(), r.wide(), r.object(), r.wide(), r.wide()); break;
			case 1: encoder.clearBuffer(r.object(), r.wide(), r.wide()); break;
			case 2: encoder.copyBufferToTexture(r.bufferSide(), r.textureSide(), r.triple()); break;
			case 3: encoder.copyTextureToBuffer(r.textureSide(), r.bufferSide(), r.triple()); break;
			case 4: encoder.copyTextureToTexture(r.textureSide(), r.textureSide(), r.triple()); break;
			case 5: encoder.resolveQuerySet(r.object(), r.word(), r.word(), r.object(), r.wide()); break;
			case 6: pass = encoder.beginComputePass({ timestampWrites: r.timestamps() }); break;
			case 7: pass = encoder.beginRenderPass(r.renderPass()); break;
			case 8: pass.end(); break;
			case 9: pass.setPipeline(r.object()); break;
			case 10: pass.setBindGroup(r.word(), r.object()); break;
			case 11: {
				const index = r.word(), group = r.object(), offsets = r.word();
				pass.setBindGroup(index, group, r.words, r.at, offsets);
				r.at += offsets;
				break;
			}
			case 12: {
				const words = r.word();
				pass.setImmediates(0, r.words, r.at, words);
				r.at += words;
				break;
			}
			case 13: pass.dispatchWorkgroups(r.word(), r.word(), r.word()); break;
			case 14: pass.dispatchWorkgroupsIndirect(r.object(), r.wide()); break;
			case 15: pass.setVertexBuffer(r.word(), r.object(), r.wide(), r.wide()); break;
			case 16: pass.setIndexBuffer(r.object(), indexFormats[r.word()], r.wide(), r.wide()); break;
			case 17: pass.setViewport(r.float(), r.float(), r.float(), r.float(), r.float(), r.float()); break;
			case 18: pass.setScissorRect(r.word(), r.word(), r.word(), r.word()); break;
			case 19: pass.setBlendConstant([r.float(), r.float(), r.float(), r.float()]); break;
			case 20: pass.setStencilReference(r.word()); break;
			case 21: pass.beginOcclusionQuery(r.word()); break;
			case 22: pass.endOcclusionQuery(); break;
			case 23: pass.draw(r.word(), r.word(), r.word(), r.word()); break;
			case 24: pass.drawIndexed(r.word(), r.word(), r.word(), r.word() | 0, r.word()); break;
			case 25: pass.drawIndirect(r.object(), r.wide()); break;
			case 26: pass.drawIndexedIndirect(r.object(), r.wide()); break;
			default: throw new Error("the command stream has an unknown op");
			}
		}
	}

	// A Device wraps a GPUDevice. It calls reached(serial) as each submission ends,
	// and failed(message) for an error or the device's loss.
	class Device {
		constructor(device, reached, failed) {
			this.device = device;
			this.reached = reached;
			this.failed = failed;
			this.objects = []; // 0 stands for no object
			this.last = Promise.resolve(); // the end of the last submission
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

		// submit runs a stream, and then maps the staging buffers of its reads.
		submit(serial, bytes, count, staging) {
			const encoder = this.device.createCommandEncoder();
			replay(new Reader(bytes, this.objects), count, encoder);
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

		// clear fills a texture with zeros.
		clear(texture) {
			const encoder = this.device.createCommandEncoder();
			encoder.beginRenderPass({ colorAttachments: [{ view: texture.createView(), loadOp: "clear", storeOp: "store" }] }).end();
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

	return { version: 1, adapter, open };
})();
