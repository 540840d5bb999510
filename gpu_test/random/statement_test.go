package random

import (
	"fmt"
	"slices"
	"strings"
)

// A behavior is how a statement ends.
type behavior int

const (
	next behavior = iota
	breaks
	continues
	returns
)

type statement struct {
	text string
	run  func(*frame) behavior
}

func simple(text string, run func(*frame)) statement {
	return statement{text + ";\n", func(f *frame) behavior { run(f); return next }}
}

func sequence(list ...statement) statement {
	var text strings.Builder
	for _, s := range list {
		text.WriteString(s.text)
	}
	return statement{text.String(), func(f *frame) behavior {
		for _, s := range list {
			if b := s.run(f); b != next {
				return b
			}
		}
		return next
	}}
}

// block returns a few statements, whose declarations end with it.
func (g *generator) block(depth int) statement {
	defer func(outside scope) { g.scope = outside }(g.scope)
	list := make([]statement, 1+g.IntN(2))
	for i := range list {
		list[i] = g.statement(depth)
	}
	s := sequence(list...)
	s.text = "{\n" + s.text + "}\n"
	return s
}

func (g *generator) statement(depth int) statement {
	if depth > 0 && !g.chance(3) {
		return pick(g.dice, g.ifElse, g.switchOn, g.forLoop, g.loop)(depth - 1)
	}
	return pick(g.dice, g.assign, g.assign, g.assign, g.declare, g.copy, g.jump)()
}

func (g *generator) assign() statement {
	k := g.integer()
	target := g.scalar(k, 1)
	text, address := target.text, func(f *frame) *uint32 { return &target.words(f)[0] }
	if n := slices.IndexFunc(g.locals, func(l local) bool { return l.variable && l.kind == k && g.chance(2) }); n >= 0 {
		name := g.locals[n].name
		text, address = name, func(f *frame) *uint32 { return f.locals[name] }
	}
	o := pick(g.dice, append(arithmetic, operator{"", func(_, y int64) int64 { return y }})...)
	value := g.operand(o, k, 2)
	return simple(text+" "+o.token+"= "+value.text, func(f *frame) {
		p := address(f)
		old := *p
		*p = o.op.on(k, old, value.eval(f))
	})
}

// declare makes a let, or a var that starts as zero each time it is reached.
func (g *generator) declare() statement {
	l := local{name: g.name("x"), kind: g.integer(), variable: g.chance(2)}
	text, value := fmt.Sprintf("var %s: %s", l.name, l.kind), literal(l.kind, 0)
	if !l.variable {
		value = g.expr(l.kind, 2)
		text = "let " + l.name + " = " + value.text
	}
	g.locals = append(slices.Clip(g.locals), l)
	return simple(text, func(f *frame) { f.locals[l.name] = new(value.eval(f)) })
}

func (g *generator) copy() statement {
	to, from := g.inner(g.IntN(len(spaces)), 1), g.inner(g.IntN(len(spaces)), 1)
	return simple(to.text+" = "+from.text, func(f *frame) {
		words := to.words(f)
		copy(words, from.words(f)[:innerWords])
	})
}

func (g *generator) leave() statement {
	value := g.expr(u32, 2)
	return statement{"return " + value.text + ";\n", func(f *frame) behavior { f.result = value.eval(f); return returns }}
}

func (g *generator) jump() statement {
	options := []statement{g.assign()}
	if g.mayBreak {
		options = append(options, statement{"break;\n", func(*frame) behavior { return breaks }})
	}
	if g.mayRepeat {
		options = append(options, statement{"continue;\n", func(*frame) behavior { return continues }})
	}
	if g.mayReturn {
		options = append(options, g.leave())
	}
	c, jump := g.condition(1), pick(g.dice, options...)
	return choose(c, "if "+c.text+" {\n"+jump.text+"}\n", sequence(), jump)
}

// choose runs the option that a selector numbers.
func choose(selector expr, text string, options ...statement) statement {
	return statement{text, func(f *frame) behavior { return options[selector.eval(f)].run(f) }}
}

func (g *generator) ifElse(depth int) statement {
	c, then, otherwise := g.condition(2), g.block(depth), g.block(depth)
	return choose(c, "if "+c.text+" "+then.text+"else "+otherwise.text, otherwise, then)
}

func (g *generator) switchOn(depth int) statement {
	defer func(outside scope) { g.scope = outside }(g.scope)
	k := g.integer()
	selector := apply(k, "(%s & %s)", func(x, y int64) int64 { return x & y }, g.expr(k, 2), literal(k, 3))
	g.mayBreak = true
	a, b, c := g.block(depth), g.block(depth), g.block(depth)
	s := choose(selector, "switch "+selector.text+" {\ncase 1, 3 "+a.text+"default "+b.text+"case 2 "+c.text+"}\n", b, a, c, a)
	return statement{s.text, func(f *frame) behavior {
		if b := s.run(f); b != breaks {
			return b
		}
		return next
	}}
}

// repeat runs a loop's body, then its continuing block, while the latter says so.
func repeat(f *frame, body statement, continuing func() bool) behavior {
	for {
		switch body.run(f) {
		case returns:
			return returns
		case breaks:
			return next
		}
		if !continuing() {
			return next
		}
	}
}

func (g *generator) forLoop(depth int) statement {
	defer func(outside scope) { g.scope = outside }(g.scope)
	i := local{name: g.name("i"), kind: g.integer(), below: 1 + g.Uint32N(4)}
	g.locals = append(slices.Clip(g.locals), i)
	g.mayBreak, g.mayRepeat = true, true
	body := g.block(depth)
	return statement{fmt.Sprintf("for (var %s: %s; %[1]s < %[3]d; %[1]s++) %[4]s", i.name, i.kind, i.below, body.text), func(f *frame) behavior {
		counter := new(uint32)
		f.locals[i.name] = counter
		return repeat(f, body, func() bool { *counter++; return *counter < i.below })
	}}
}

// loop makes a loop whose end the compiler cannot foresee, and whose continuing
// block uses a value of its body.
func (g *generator) loop(depth int) statement {
	defer func(outside scope) { g.scope = outside }(g.scope)
	left, start := g.name("left"), g.expr(u32, 1)
	first := g.declare()
	g.mayBreak, g.mayRepeat = true, true
	body := sequence(first, g.block(depth))
	g.mayBreak, g.mayRepeat, g.mayReturn = false, false, false
	continuing := g.block(0)
	text := fmt.Sprintf("var %s = %s %% 3;\nloop {\n%scontinuing {\n%s%[1]s--;\nbreak if %[1]s == 0xffffffff;\n}\n}\n", left, start.text, body.text, continuing.text)
	return statement{text, func(f *frame) behavior {
		passes := int(start.eval(f) % 3)
		return repeat(f, body, func() bool { continuing.run(f); passes--; return passes >= 0 })
	}}
}
