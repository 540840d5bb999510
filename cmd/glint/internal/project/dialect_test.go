package project

import "testing"

func TestNeedsLinking(t *testing.T) {
	for text, want := range map[string]bool{
		"var<private> a = 1; // import a::b": false,
		"#import a::b":                       false,
		"\uFEFFimport a;":                    true,
		"const a = package::b;":              true,
		"@if(a) const b = 1;":                true,
		"private const b = 1;":               true,
	} {
		if got := NeedsLinking("a.wgsl", text); got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}
