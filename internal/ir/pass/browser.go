package pass

import "github.com/glint/glint/internal/ir"

// browserPasses come before wgslPasses. A browser's compiler keeps WGSL's meaning itself,
// but hands large values on to a driver that unrolls them. It may lack buffer views, or
// clamp an access outside one, which glint drops.
var browserPasses = list{passes: []*pass{&inPlacePass, &copiesPass, &pointersPass, &wordsPass, &alikePass, &externalPass}}

// ForBrowser readies a stage to be written as WGSL for a browser. It may change the stage's
// interface: buffer views become arrays of words, and an external texture a texture_2d<f32>.
func ForBrowser(s *ir.Stage) (*ir.Stage, error) {
	consumer := s.Consumer
	consumer.Inlines = true
	return new(Runner).run(s.For(consumer), &browserPasses, Options{StandardLayout: true})
}
