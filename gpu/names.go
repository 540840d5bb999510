package gpu

import (
	"fmt"
	"strings"
)

// enumName returns names[v], or the number where v is no member of the enum.
//
//go:noinline // Inlined at each of its many calls, it would add kilobytes to a web page.
func enumName[T ~uint8](v T, names ...string) string {
	if int(v) < len(names) {
		return names[v]
	}
	return fmt.Sprintf("invalid(%d)", uint8(v))
}

// flagNames joins the names of the bits of v, lowest first.
func flagNames[T ~uint32](v T, names ...string) string {
	if v == 0 {
		return "none"
	}
	var set []string
	for i, name := range names {
		if v&(1<<i) != 0 {
			set = append(set, name)
		}
	}
	if rest := uint32(v) >> len(names) << len(names); rest != 0 {
		set = append(set, fmt.Sprintf("%#x", rest))
	}
	return strings.Join(set, "|")
}
