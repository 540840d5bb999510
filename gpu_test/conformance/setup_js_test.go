package conformance

// Under js/wasm the browser takes the place of the native drivers. Its adapter
// decides the features, and SwiftShader has no f16.
func init() {
	setups = []setup{
		{name: "cpu", driver: "cpu"},
		{name: "browser", driver: "browser", lackingRuns: 30, lackingTraces: 10},
	}
}
