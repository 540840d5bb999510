package runtime

// Local returns the device's own variable of type T, which starts as zero and lasts
// as long as the device. A library keeps its pipelines and scratch memory there, under
// an unexported type, where a global map would keep every device alive. All
// goroutines get the same variable, so T needs its own lock.
func Local[T any](d *Device) *T {
	key := (*T)(nil)
	v, ok := d.locals.Load(key)
	if !ok {
		v, _ = d.locals.LoadOrStore(key, new(T))
	}
	return v.(*T)
}
