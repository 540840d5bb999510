package diag

import (
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/internal/ir"
)

func TestListBoundsErrorsAndWarningsApart(t *testing.T) {
	var l List
	l.Addf(Off, ir.Span{}, "silenced").Helpf("harmless")
	for i := range 3 * MaxErrors {
		l.Addf(Warning, ir.Span{}, "warning %d", i)
	}
	if l.Full() || len(l.Items) != MaxErrors {
		t.Fatalf("after warnings only: full %v with %d items, want not full with %d", l.Full(), len(l.Items), MaxErrors)
	}
	for i := range 3 * MaxErrors {
		l.Errorf(ir.Span{}, "error %d", i).Notef(ir.Span{}, "note %d", i)
	}
	last := l.Items[len(l.Items)-1]
	if !l.Full() || len(l.Items) != 2*MaxErrors || last.Message != "error 99" || len(last.Notes) != 1 {
		t.Errorf("full %v with %d items, the last %+v", l.Full(), len(l.Items), last)
	}
	if l.Reset(); l.Errors() != 0 || len(l.Items) != 0 {
		t.Errorf("after Reset: %+v", l)
	}
}

func TestNearest(t *testing.T) {
	names := []string{"color", "colors", "position", "textureSample", "x", "UV"}
	for name, want := range map[string]string{
		"colour":        "color",
		"colorss":       "colors",
		"positoin":      "position",
		"texturesample": "textureSample",
		"uv":            "UV",
		"y":             "",
		"normal":        "",
		"position":      "",
	} {
		if got := Nearest(name, slices.Values(names)); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestShorten(t *testing.T) {
	for text, want := range map[string]string{
		"a + b":                 "a + b",
		"a +\r\nb":              "a +...",
		strings.Repeat("é", 60): strings.Repeat("é", 48) + "...",
	} {
		if got := Shorten(text); got != want {
			t.Errorf("Shorten(%q) = %q, want %q", text, got, want)
		}
	}
}
