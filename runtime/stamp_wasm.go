package runtime

// A stamp needs no atomics under wasm, which has one thread. Each would be a call there.
type stamp struct{ id uint64 }

func (s *stamp) Load() uint64    { return s.id }
func (s *stamp) Store(id uint64) { s.id = id }
