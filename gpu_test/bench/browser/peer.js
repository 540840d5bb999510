// The body of a function. It returns one that prepares the benchmark's frame without glint.
return async (code, draws) => {
	const device = await (await navigator.gpu.requestAdapter({ powerPreference: "high-performance" })).requestDevice();
	const module = device.createShaderModule({ code });
	const format = "rgba8unorm";
	const pipeline = await device.createRenderPipelineAsync({ layout: "auto", vertex: { module }, fragment: { module, targets: [{ format }] } });
	const groups = [0, 1].map(() => device.createBindGroup({
		layout: pipeline.getBindGroupLayout(0),
		entries: [{ binding: 0, resource: { buffer: device.createBuffer({ size: 16, usage: GPUBufferUsage.UNIFORM }) } }],
	}));
	const view = device.createTexture({ size: [1], format, usage: GPUTextureUsage.RENDER_ATTACHMENT }).createView();
	const descriptor = { colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }] };

	function frame() {
		const encoder = device.createCommandEncoder();
		const pass = encoder.beginRenderPass(descriptor);
		pass.setPipeline(pipeline);
		for (let i = 0; i < draws; i++) {
			pass.setBindGroup(0, groups[i % 2]);
			pass.draw(3, 1, 0, 0);
		}
		pass.end();
		device.queue.submit([encoder.finish()]);
	}
	return { device, pipeline, groups, descriptor, frame };
};
