package syntax

import (
	"path"
	"strings"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/ir"
)

// This file explains the lines of other tools' preprocessors, and shows the WESL
// that does their job.

// useLoad ends the help for WESL in a file that is compiled as plain WGSL.
const useLoad = "load the file with shader.Load"

func (p *Parser) preprocessorLine(line ir.Span) {
	word, rest := cutWord(p.text(line)[1:])
	d := p.errorf(line, "WGSL has no preprocessor, so '#%s' means nothing", diag.Shorten(word))
	if second, after := cutWord(rest); word == "else" && strings.HasPrefix(second, "if") {
		word, rest = "el"+second, after
	}
	condition, _ := cutWord(strings.TrimPrefix(rest, "defined("))
	switch word {
	case "include", "import":
		p.helpWESL(d, "write '"+weslImport(rest)+"'")
	case "if", "ifdef":
		p.helpWESL(d, "write '@if("+condition+")' before the declaration or statement")
	case "ifndef":
		p.helpWESL(d, "write '@if(!"+condition+")' before the declaration or statement")
	case "elif", "elifdef":
		p.helpWESL(d, "write '@elif("+condition+")' before the declaration or statement")
	case "elifndef":
		p.helpWESL(d, "write '@elif(!"+condition+")' before the declaration or statement")
	case "else":
		p.helpWESL(d, "write '@else' before the declaration or statement")
	case "endif":
		d.Helpf("remove the line: WESL's @if ends with the declaration or statement that follows it")
	case "define_import_path":
		d.Helpf("remove the line: in WESL, the path of a module is that of its file")
	case "define":
		d.Helpf("write 'const NAME = value;', or 'override NAME = value;' to set it for each pipeline")
	case "version":
		d.Helpf("this looks like GLSL, which has to be rewritten in WGSL")
	}
}

// importInWGSL fails at the word 'import' in plain WGSL.
func (p *Parser) importInWGSL() {
	word := p.tok.span
	rest := p.lexer.text[word.End:lineEnd(p.lexer.text, int(word.End))]
	p.file.Foreign = true
	p.helpWESL(p.failf(word, "WGSL has no imports"), "in WESL, write '"+weslImport(rest)+"'")
}

func (p *Parser) helpWESL(d *diag.Diagnostic, advice string) {
	if p.options.WESL {
		d.Helpf("%s", advice)
	} else {
		d.Helpf("%s, and %s", advice, useLoad)
	}
}

// cutWord splits text after its first word, and drops the spaces around that.
func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	end := identifierEnd(text, 0)
	return text[:end], strings.TrimSpace(text[end:])
}

// weslImport returns the import statement nearest to what follows the word
// 'import' or 'include' on a line: a path, or the name of a file in quotes.
func weslImport(text string) string {
	text, _, _ = strings.Cut(text, "//")
	text = strings.Trim(text, " \t;")
	const quotes = `"'<>`
	open, end := strings.IndexAny(text, quotes), strings.LastIndexAny(text, quotes)
	if open == end {
		if strings.Count(text, "{") > strings.Count(text, "}") { // it goes on below
			text += "...}"
		}
		return "import " + text + ";"
	}
	file := path.Clean(text[open+1 : end])
	module := "package::"
	if strings.HasPrefix(text[open+1:], ".") { // relative to this file
		module = "super::"
	}
	file = strings.TrimSuffix(strings.TrimPrefix(file, "/"), path.Ext(file))
	module += strings.NewReplacer("..", "super", "/", "::").Replace(file)

	items := "*"
	if after, ok := strings.CutPrefix(text[end+1:], "::"); ok {
		items = after
	} else if before, ok := strings.CutSuffix(strings.TrimSpace(text[:open]), " from"); ok {
		items = before
	}
	return "import " + module + "::" + items + ";"
}
