package main

import (
	"context"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/internal/exampletest"
	"github.com/glint/glint/runtime"
)

func TestTokens(t *testing.T) {
	for name, features := range map[string]gpu.Features{"f32": 0, "f16": gpu.FeatureShaderF16} {
		t.Run(name, func(t *testing.T) {
			m := seededModel(features != 0)
			golden.EachWith(t, runtime.Options{Features: features, Portable: true, Sanitize: true}, func(t *testing.T, dev *runtime.Device) {
				d := newDecoder(dev, m)
				tokens := d.generate(t.Context())
				golden.Values(t, name, tokens)
				logits := must(d.logits.Read(t.Context()))
				if err := m.verify(tokens, logits); err != nil {
					t.Error(err)
				}
				logits[7] += 0.1
				wrongLogit := m.verify(tokens, logits)
				logits[7] -= 0.1
				tokens[3] ^= 1
				if wrongToken := m.verify(tokens, logits); wrongLogit == nil || wrongToken == nil {
					t.Errorf("got %v for a wrong logit and %v for a wrong token, want two errors", wrongLogit, wrongToken)
				}
			})
		})
	}
}

// The program ends the process if its tokens are not Go's.
func TestProgram(t *testing.T) {
	output := exampletest.Output(t, golden.Open(t, runtime.Options{}), main)
	for _, want := range []string{"tokens a second", "attention out"} {
		if !strings.Contains(output, want) {
			t.Errorf("the output lacks %q:\n%s", want, output)
		}
	}
}

func BenchmarkToken(b *testing.B) {
	dev := golden.Open(b, runtime.Options{})
	d := newDecoder(dev, seededModel(false))
	d.generate(b.Context())
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		d.next(i % (positions - 1))
		check(dev.Wait(context.Background()))
	}
}
