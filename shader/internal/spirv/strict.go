package spirv

import "github.com/glint/glint/internal/ir"

// This file keeps the promises of glint_strict_float.

func (w *writer) isStrict() bool { return w.stage.Module.Enables&ir.EnableStrictFloat != 0 }

// compute is emit for arithmetic, which a strict module wants rounded as written.
func (w *writer) compute(op opcode, t *ir.Type, operands ...id) id {
	result := w.emit(op, t, operands...)
	if t.Scalar.IsFloat() && w.isStrict() {
		return w.asWritten(result)
	}
	return result
}

// addFloatControls asks, for each float type that has been declared, for rounding to
// nearest and for no assumption that NaNs, infinities and negative zeros are absent.
func (w *writer) addFloatControls() {
	entry := w.calleeIDs[w.stage.Entry.Function]
	for _, t := range []*ir.Type{ir.F16, ir.F32, ir.F64} {
		if w.types[t.ID].id == 0 {
			continue
		}
		w.require(capabilityRoundingModeRTE)
		w.require(capabilitySignedZeroInfNanPreserve)
		w.modes.add(opExecutionMode, entry, modeRoundingModeRTE, 8*t.Scalar.Width())
		w.modes.add(opExecutionMode, entry, modeSignedZeroInfNanPreserve, 8*t.Scalar.Width())
	}
}
