package window

// A Key is a key or a mouse button. A key that prints is its character on a US
// keyboard, such as 'w', '1' or ' ', whatever the user's layout; for what the user
// types, see [Frame.Text].
type Key int

// The mouse buttons.
const (
	MouseLeft Key = iota + 1
	MouseRight
	MouseMiddle
)

// The keys for editing and moving.
const (
	KeyEscape Key = iota + 256
	KeyEnter
	KeyTab
	KeyBackspace
	KeyInsert
	KeyDelete
	KeyRight
	KeyLeft
	KeyDown
	KeyUp
	KeyPageUp
	KeyPageDown
	KeyHome
	KeyEnd
)

// KeyF1 is the first function key. The others follow it: F5 is KeyF1 + 4.
const KeyF1 Key = 290

// The modifier keys.
const (
	KeyLeftShift Key = iota + 340
	KeyLeftControl
	KeyLeftAlt
	KeyLeftSuper
	KeyRightShift
	KeyRightControl
	KeyRightAlt
	KeyRightSuper

	keyCount
)

// noKey is a code that no key has.
const noKey Key = 0

// index returns GLFW's code for a key, or noKey.
func (k Key) index() Key {
	switch {
	case 'a' <= k && k <= 'z':
		return k - 'a' + 'A'
	case k < 0 || k >= keyCount:
		return noKey
	}
	return k
}
