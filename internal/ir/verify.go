package ir

import (
	"errors"
	"fmt"
	"slices"
)

// Verify checks the functions that a stage reaches against the invariants of
// this package. Tests run it after lowering and after each pass.
func Verify(s *Stage) error {
	for _, index := range s.Reach.Functions {
		f := s.Functions[index]
		v := verifier{stage: s, f: f, visible: make([]bool, len(f.Insts)), open: []frame{{}}}
		for i := range f.Insts {
			if err := v.instruction(Value(i)); err != nil {
				return fmt.Errorf("ir: fn %s: %%%d %s: %w", f.Name, i, f.Insts[i].Op, err)
			}
		}
		if n := len(f.Insts); len(v.open) != 1 || n == 0 || !f.Insts[n-1].Op.IsTerminator() {
			return fmt.Errorf("ir: fn %s: does not end in a return", f.Name)
		}
	}
	return nil
}

// A frame is an open block.
type frame struct {
	marker   Op // the last of If, Else, Loop, Continuing, Switch and Case
	start    Value
	defaults int
}

type verifier struct {
	stage   *Stage
	f       *Function
	visible []bool
	open    []frame
}

func (c *verifier) instruction(v Value) error {
	in := &c.f.Insts[v]
	for _, arg := range c.f.Args(v) {
		if arg < 0 || arg >= v || !c.visible[arg] {
			return fmt.Errorf("operand %%%d is not a value in scope", arg)
		}
	}
	if !c.f.Ops.Has(in.Op) {
		return errors.New("missing from the function's set of operations")
	}
	if in.Type != nil && in.Type.Is(Abstract) {
		return errors.New("has an abstract type")
	}
	if err := c.structure(v); err != nil {
		return err
	}
	if !c.wellTyped(v) {
		types := make([]*Type, in.count)
		for i, arg := range c.f.Args(v) {
			types[i] = c.f.Type(arg)
		}
		return fmt.Errorf("cannot make %s from %s", in.Type, types)
	}
	c.visible[v] = in.Type != nil
	return nil
}

func (c *verifier) structure(v Value) error {
	op, top := c.f.Insts[v].Op, &c.open[len(c.open)-1]
	closing := op.Closes()
	if v > 0 && !closing {
		if last := c.f.Insts[v-1].Op; last.IsTerminator() || last == OpSwitch || last == OpBreakIf {
			return fmt.Errorf("follows %s", last)
		}
	}
	var ok bool
	switch op {
	case OpIf, OpLoop, OpSwitch:
		c.open = append(c.open, frame{marker: op, start: v})
		return nil
	case OpElse:
		ok = top.marker == OpIf
	case OpContinuing:
		ok = top.marker == OpLoop
	case OpCase:
		ok = top.marker == OpSwitch || top.marker == OpCase
		if c.f.Cases[c.f.Insts[v].Aux].Default {
			top.defaults++
		}
	case OpEnd:
		ok = top.marker == OpIf || top.marker == OpElse || top.marker == OpContinuing || top.defaults == 1
	case OpBreakIf:
		ok = top.marker == OpContinuing
	case OpBreak:
		ok = c.innermost(OpLoop, OpContinuing, OpCase) != OpContinuing && c.innermost(OpLoop, OpCase) != OpInvalid
	case OpContinue:
		ok = c.innermost(OpLoop, OpContinuing) == OpLoop
	case OpReturn:
		ok = c.innermost(OpContinuing) == OpInvalid
	default:
		return nil
	}
	if !ok {
		return errors.New("is out of place")
	}
	if closing {
		top.marker = op
		if op != OpContinuing {
			clear(c.visible[top.start:v])
		}
	}
	if op == OpEnd {
		c.open = c.open[:len(c.open)-1]
	}
	return nil
}

func (c *verifier) innermost(markers ...Op) Op {
	for _, f := range slices.Backward(c.open) {
		if slices.Contains(markers, f.marker) {
			return f.marker
		}
	}
	return OpInvalid
}
