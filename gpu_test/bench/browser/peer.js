// The body of a function. It returns one that prepares the benchmark's frame without glint.
return async (code, draws, width, height, ...colors) => {
	const device = await (await navigator.gpu.requestAdapter({ powerPreference: "high-performance" })).requestDevice();
	const module = device.createShaderModule({ code });
	const format = "rgba8unorm";
	const pipeline = await device.createRenderPipelineAsync({
		layout: "auto", vertex: { module }, fragment: { module, targets: [{ format }] }, primitive: { topology: "point-list" },
	});
	const groups = colors.map((color) => {
		const buffer = device.createBuffer({ size: color.length, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
		device.queue.writeBuffer(buffer, 0, color);
		return device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries: [{ binding: 0, resource: { buffer } }] });
	});
	const texture = device.createTexture({ size: [width, height], format, usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC });
	const descriptor = { colorAttachments: [{ view: texture.createView(), loadOp: "clear", storeOp: "store" }] };

	function frame() {
		const encoder = device.createCommandEncoder();
		const pass = encoder.beginRenderPass(descriptor);
		pass.setPipeline(pipeline);
		for (let i = 0; i < draws; i++) {
			pass.setBindGroup(0, groups[i % 2]);
			pass.draw(1, 1, 0, i);
		}
		pass.end();
		device.queue.submit([encoder.finish()]);
	}

	async function read() {
		const buffer = device.createBuffer({ size: 4 * width * height, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
		const encoder = device.createCommandEncoder();
		encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 4 * width }, [width, height]);
		device.queue.submit([encoder.finish()]);
		await buffer.mapAsync(GPUMapMode.READ);
		const pixels = new Uint8Array(buffer.getMappedRange()).slice();
		buffer.destroy();
		return pixels;
	}
	return { device, pipeline, groups, descriptor, frame, read };
};
