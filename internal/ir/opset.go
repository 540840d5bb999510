package ir

// An OpSet is a set of operations.
type OpSet [4]uint64

// Ops returns the set of its arguments.
func Ops(ops ...Op) (s OpSet) {
	for _, op := range ops {
		s.Add(op)
	}
	return s
}

// OpsWhere returns the set of operations that satisfy a predicate such as Op.IsAtomic.
func OpsWhere(in func(Op) bool) (s OpSet) {
	for op := range NumOps {
		if in(op) {
			s.Add(op)
		}
	}
	return s
}

// Add puts op in the set.
func (s *OpSet) Add(op Op) { s[op/64] |= 1 << (op % 64) }

// Has reports whether op is in the set.
func (s *OpSet) Has(op Op) bool { return s[op/64]&(1<<(op%64)) != 0 }

// Meets reports whether the sets have an operation in common.
func (s *OpSet) Meets(t OpSet) bool { return s[0]&t[0]|s[1]&t[1]|s[2]&t[2]|s[3]&t[3] != 0 }

// Merge puts every operation of t in the set.
func (s *OpSet) Merge(t OpSet) {
	for i := range s {
		s[i] |= t[i]
	}
}
