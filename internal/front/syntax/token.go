package syntax

// A Token is a kind of lexical token. Those that appear in a Tree are exported.
type Token uint8

const (
	eof     Token = iota
	illegal       // text that is no token
	name
	reserved       // a reserved word
	compoundAssign // any of += -= *= /= %= &= |= ^= <<= >>=
	assign
	plusPlus
	minusMinus
	arrow
	at
	comma
	dot
	colon
	colonColon // only WESL has a use for it
	semicolon
	underscore
	lparen
	rparen
	lbracket
	rbracket
	lbrace
	rbrace
	templateStart
	templateEnd
	firstOperator
)

// Operators. The binary ones run from Plus to OrOr.
const (
	Plus Token = firstOperator + iota
	Minus
	Star
	Slash
	Percent
	And
	Or
	Xor
	Shl
	Shr
	Less
	Greater
	LessEq
	GreaterEq
	Equal
	NotEqual
	AndAnd
	OrOr
	Bang
	Tilde
)

// Literals.
const (
	AbstractInt Token = Tilde + 1 + iota
	Int32
	Uint32
	Int64
	Uint64
	AbstractFloat
	Float32
	Float16
	Float64
	True
	False
)

// Keywords, other than true and false.
const (
	kwAlias Token = False + 1 + iota
	kwBreak
	kwCase
	kwConst
	kwConstAssert
	kwContinue
	kwContinuing
	kwDefault
	kwDiagnostic
	kwDiscard
	kwElse
	kwEnable
	kwFn
	kwFor
	kwIf
	kwLet
	kwLoop
	kwOverride
	kwRequires
	kwReturn
	kwStruct
	kwSwitch
	kwVar
	kwWhile
	numTokens
)

var tokenText = [numTokens]string{
	assign: "=", plusPlus: "++", minusMinus: "--", arrow: "->", at: "@", comma: ",", dot: ".",
	colon: ":", colonColon: "::", semicolon: ";", underscore: "_", lparen: "(", rparen: ")", lbracket: "[", rbracket: "]",
	lbrace: "{", rbrace: "}", templateStart: "<", templateEnd: ">",

	Plus: "+", Minus: "-", Star: "*", Slash: "/", Percent: "%", And: "&", Or: "|", Xor: "^", Shl: "<<",
	Shr: ">>", Less: "<", Greater: ">", LessEq: "<=", GreaterEq: ">=", Equal: "==", NotEqual: "!=",
	AndAnd: "&&", OrOr: "||", Bang: "!", Tilde: "~",

	True: "true", False: "false", kwAlias: "alias", kwBreak: "break", kwCase: "case", kwConst: "const",
	kwConstAssert: "const_assert", kwContinue: "continue", kwContinuing: "continuing",
	kwDefault: "default", kwDiagnostic: "diagnostic", kwDiscard: "discard", kwElse: "else",
	kwEnable: "enable", kwFn: "fn", kwFor: "for", kwIf: "if", kwLet: "let", kwLoop: "loop",
	kwOverride: "override", kwRequires: "requires", kwReturn: "return", kwStruct: "struct",
	kwSwitch: "switch", kwVar: "var", kwWhile: "while",
}

// String returns the spelling of an operator, a keyword or punctuation.
func (t Token) String() string { return tokenText[t] }
