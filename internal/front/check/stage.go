package check

import (
	"fmt"
	"math/bits"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

const (
	numStages = 3
	allStages = gpu.StageVertex | gpu.StageFragment | gpu.StageCompute
)

// A restriction is the first reason why a function cannot be in some shader
// stage. The zero value is none.
type restriction struct {
	span ir.Span
	decl syntax.DeclID // a variable or a restricted function, or else 0 and
	op   ir.Op         // a builtin or OpDiscard
}

// restrict limits a function to some shader stages.
func (s *summary) restrict(allowed gpu.ShaderStage, why restriction) {
	for i := range s.restrictions {
		if allowed>>i&1 == 0 && s.restrictions[i] == (restriction{}) {
			s.restrictions[i] = why
		}
	}
}

// stages returns the shader stages that a function can be in.
func (s *summary) stages() (allowed gpu.ShaderStage) {
	for i := range s.restrictions {
		if s.restrictions[i] == (restriction{}) {
			allowed |= 1 << i
		}
	}
	return allowed
}

// variableStages returns the shader stages that can use a module-scope variable.
func variableStages(v *Decl) gpu.ShaderStage {
	switch {
	case v.Space == ir.SpaceWorkgroup:
		return gpu.StageCompute
	// A vertex shader may run any number of times for one vertex, so it cannot write.
	case v.Space == ir.SpaceStorage && v.Access != ir.Read, v.Type.Texture.Access&ir.Write != 0:
		return allStages &^ gpu.StageVertex
	default:
		return allStages
	}
}

// maxCallNotes is how many links of a chain of calls an error shows.
const maxCallNotes = 16

// checkRestrictions reports what an entry point reaches that its stage forbids. It
// follows the calls down to the variable, builtin or discard that is the cause.
func (c *Checker) checkRestrictions(entry *summary) {
	if entry.stages()&entry.stage != 0 {
		return
	}
	stage := bits.TrailingZeros32(uint32(entry.stage))
	chain := []*summary{entry}
	why := entry.restrictions[stage]
	for c.Decls[why.decl].callable {
		callee := &c.summaries[c.Decls[why.decl].Index]
		chain = append(chain, callee)
		why = callee.restrictions[stage]
	}
	var what, help string
	switch v := &c.Decls[why.decl]; {
	case why.op == ir.OpDiscard:
		what = "'discard'"
	case why.op != ir.OpInvalid:
		what = fmt.Sprintf("'%s'", why.op)
		help = explicitLevel[why.op]
	case v.Space == ir.SpaceWorkgroup:
		what = fmt.Sprintf("workgroup variable '%s'", c.declName(why.decl))
	default:
		what, help = fmt.Sprintf("writable resource '%s'", c.declName(why.decl)), "declare it with the access mode 'read'"
	}
	d := c.errs.Errorf(why.span, "%s cannot be used in a %s shader", what, entry.stage)
	d.Help = help
	for i := len(chain) - 2; i >= max(len(chain)-1-maxCallNotes, 0); i-- {
		d.Notef(chain[i].restrictions[stage].span, "'%s' is called by '%s'", c.declName(chain[i+1].decl), c.declName(chain[i].decl))
	}
	d.Notef(c.tree.Decls[entry.decl].NameSpan, "'%s' is a %s entry point", c.declName(entry.decl), entry.stage)
}

// explicitLevel holds the cure for sampling outside a fragment shader.
var explicitLevel = map[ir.Op]string{
	ir.OpTextureSample:        "use textureSampleLevel, which needs no derivatives",
	ir.OpTextureSampleBias:    "use textureSampleLevel, which needs no derivatives",
	ir.OpTextureSampleCompare: "use textureSampleCompareLevel, which needs no derivatives",
}
