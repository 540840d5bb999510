package syntax

import (
	"regexp"
	"strings"
	"testing"
)

// TestErrors holds every diagnostic of each source, so it shows follow-on noise
// too. Each stands as «span¦part of its message or help».
func TestErrors(t *testing.T) {
	marker := regexp.MustCompile(`«([^¦]*)¦([^»]*)»`)
	for _, marked := range []string{
		// Tokens.
		"const a = 1 «$¦placeholder» 2;",
		"const a = «\u00a0¦U+00A0»1;",
		"const a = «\xff¦UTF-8»;",
		"// a «\x00¦U+0000»\nconst a = 1;",
		"/* a «\x00¦U+0000» */",
		"fn f() { «/*¦never closed» /* */ }",
		"const «__a¦two underscores» = 1; const b = __a;",
		"fn f() { var «target¦reserved word» = 1; target = 2; }",
		"const «_¦expected a name» = 1;",
		"fn f() { let «loop¦the keyword 'loop'» = 1; }",

		// Habits.
		"«#import a::{¦write 'import a::{...};', and load the file with shader.Load»\n  b,\n  c::{d, e},\n}\nfn f() {}",
		"fn f(a «f32¦expected ':' between») { var b «vec3¦expected ':' between»<f32>; }",
		"fn f(«f32 read¦write 'read: f32'») {}",
		"fn f() { _ = v.length«(¦no methods»); }",

		// WESL, in WGSL.
		"«import¦'import package::a::{b, c};', and load the file with shader.Load» package::a::{b, c};\nfn f() {}",
		"«import¦'import super::lib::noise::{ a };'» { a } from \"./lib/noise.wgsl\"\nfn f() {}",
		"«#import \"shaders/a.wgsl\"::b¦'import package::shaders::a::b;'»\n«#include <../a.h>¦'import super::super::a::*;'»",
		"«#ifndef A¦'@if(!A)'»\n«#else ifdef B¦'@elif(B)'»\n«#else¦'@else'»\n«#endif¦remove»",
		"@«if¦shader.Load»(a) const b = 1;",
		"«public¦shader.Load» const a = «package::b::c¦shader.Load»;",

		// Directives and attributes.
		"enable «f61¦did you mean 'f16'»;",
		"enable «buffer_view¦requires buffer_view»; requires «f16¦enable f16»;",
		"requires «x¦the choices are»;",
		"enable «;¦an extension's name»",
		"const a = 1;\n«enable¦before every declaration» f16;\nconst b = 1;",
		"diagnostic(«warn¦unknown severity», derivative_uniformity);",
		"diagnostic(off, «derivative¦unknown diagnostic rule»); diagnostic(off, a.b);",
		"diagnostic(off, a.b); diagnostic(off, a.b); «diagnostic(info, a.b)¦different severities»;",
		"@diagnostic(off, a.b) «@diagnostic(off, a.b)¦same rule» fn f() {}",
		"«@diagnostic(off, a.b)¦only allowed on a function» var<private> a: i32;",
		"@«fragmnet¦did you mean 'fragment'»\nfn f() {}",
		"@«stage¦@vertex»(vertex)\nfn f() {}",
		"@«const¦built-in» fn f() {}",
		"«@vertex()¦no arguments» fn f() {}",
		"«@workgroup_size(1, 2, 3, 4)¦1 to 3» fn f(«@builtin(position, less)¦1 argument» a: i32) {}",
		"@group(0) «@group(0)¦twice» var a: sampler;",
		"«@id(0)¦'const'» const a = 1; «@size(4)¦a structure» struct S { a: i32 }",
		"fn f() «@must_use¦a block» { «@id(0)¦a statement» if a {} «@diagnostic(off, a.b)¦cannot have» return; }",

		// Declarations.
		"«let¦'const'» a = 1;\nconst «b¦needs an initializer»;",
		"struct «S¦at least one member» {}",
		"struct S {\n  a: i32«;¦separated by ','»\n  @size(4) b: i32;\n};\nconst «c¦initializer»;",
		"fn f()«:¦'->'» i32 { let a = «;¦an expression» }",
		"fn f(«vec3 p¦'p: vec3f'») {}",
		"«void main¦'fn main(...)'»() { x = 1; }\n«float4x4 f¦-> mat4x4f»() {}",
		"const «float pi¦'const pi: f32'» = 3.0;",
		"var<private> a: f32«[¦array<f32, 4>»4];",
		"«[¦'[[ ]]'»[group(0)]] var a: sampler;",
		"«type¦'alias'» A = i32;\n«layout¦@location»(location = 0) in vec2 uv;",
		"«#include \"a.wgsl\"¦'import package::a::*;'»\nenable f16;\nfn f() {\n«#ifdef A¦'@if(A)'»\n}",
		"fn f() {}\n«}¦no matching»\nfn g() {}",
		"const a = 1«¦expected ';'»\nconst b = 1«¦expected ';'»",

		// Statements.
		"fn f() {\n  let a = 1«¦expected ';'»\n  let b = «)¦an expression»;\n  c = (1«;¦')'»\n}",
		"fn f() { «vec3<f32> a¦'var a: vec3<f32>'» = b; «ivec2 c¦vec2i»; }",
		"fn f() { let a = b «?¦select» c : d; }",
		"fn f() { if (a) «return¦braces»; «++¦'i++;'»i; a = b«--¦of its own»; }",
		"fn f() { if a «=¦'=='» b { c = 1; } else { c = 2; } }",
		"fn f() { if a {} «elseif¦'else if'» (b) {} else {} }",
		"fn f() { for («int i¦'var i: i32'» = 0; i < 4; i++) { «a¦not a statement»; } }",
		"fn f() { «do¦'loop»  { a++; } while (a < 4); }",
		"fn f() { switch a { case 1: { «fallthrough¦never fall»; } default: {} } }",
		"fn f() { switch a { case 1: «b¦braces» = 1; break; default: {} } }",
		"fn f() { switch a { «}¦'default'» }",
		"fn f() { loop { «break if¦continuing block» a; } }",
		"fn f() { loop { continuing { break if a; «b¦must be the last» = 1; } } }",
		"fn f() { loop { continuing {} «break¦must be the last»; } }",
		"fn f() { «else¦must follow» {} «continuing¦loop» {} «override¦module scope» a = 1; }",
		"fn f() { («g()¦not a statement»); }",
		"fn f() { g(a < b, c > «d¦parentheses»); let a = «{¦calling its type»1, 2}; }",
		"fn f() {\n  if a {\n}\n@vertex\n«fn¦'}' to close» g() { let a = «;¦an expression» }",
		"fn f() { if a { loop {«¦'}' to close»",
	} {
		var text strings.Builder
		type expectation struct {
			start, end int
			part       string
		}
		var want []expectation
		rest := 0
		for _, m := range marker.FindAllStringSubmatchIndex(marked, -1) {
			text.WriteString(marked[rest:m[0]])
			want = append(want, expectation{text.Len(), text.Len() + m[3] - m[2], marked[m[4]:m[5]]})
			text.WriteString(marked[m[2]:m[3]])
			rest = m[1]
		}
		text.WriteString(marked[rest:])

		_, got := parse(text.String())
		ok := len(got) == len(want)
		for i := 0; ok && i < len(got); i++ {
			d, w := got[i], want[i]
			ok = int(d.Span.Start) == w.start && int(d.Span.End) == w.end && strings.Contains(d.Message+" "+d.Help, w.part)
		}
		if !ok {
			t.Errorf("%s\ngot:", marked)
			for _, d := range got {
				t.Logf("  %q at %d: %s (%s)", text.String()[d.Span.Start:d.Span.End], d.Span.Start, d.Message, d.Help)
			}
		}
	}
}
