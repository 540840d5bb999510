package parallel

// An Operator combines two values. It is [Add], [Min], [Max], or WGSL that declares two
// functions, in which T is the type that the elements are computed in:
//
//	fn identity() -> T { return 1; }
//	fn combine(a: T, b: T) -> T { return a * b; }
//
// combine must be associative, but need not be commutative: a is always the earlier.
type Operator string

// The operators that are built in. As with Go's min and max, a NaN beats any number, and -0 is less than +0.
const (
	Add Operator = ""
	Min Operator = "min"
	Max Operator = "max"
)
