package lsp

import "encoding/json"

// These are the parts of the protocol's types that the server uses. Those that it
// only reads need no tags, since package json matches names in any case.

// A position counts lines, and UTF-16 code units within one, both from 0.
type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type textRange struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type location struct {
	URI   string    `json:"uri"`
	Range textRange `json:"range"`
}

type textEdit struct {
	Range   textRange `json:"range"`
	NewText string    `json:"newText"`
}

type workspaceEdit struct {
	Changes map[string][]textEdit `json:"changes"` // by URI
}

// A resource is a document or a folder.
type resource struct{ URI string }

type initializeParams struct {
	RootURI               string
	WorkspaceFolders      []resource
	InitializationOptions json.RawMessage
	Capabilities          clientCapabilities
}

type clientCapabilities struct {
	Workspace struct {
		Configuration         bool
		DidChangeWatchedFiles struct{ DynamicRegistration bool }
	}
}

type initializeResult struct {
	Capabilities json.RawMessage `json:"capabilities"`
	ServerInfo   serverInfo      `json:"serverInfo"`
}

type serverInfo struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

type didChangeConfigurationParams struct{ Settings json.RawMessage }

type didOpenParams struct {
	TextDocument struct {
		URI, Text string
		Version   int
	}
}

type didChangeParams struct {
	TextDocument struct {
		URI     string
		Version int
	}
	ContentChanges []struct {
		Range *textRange // nil for the whole text
		Text  string
	}
}

type documentParams struct{ TextDocument resource }

type positionParams struct {
	TextDocument resource
	Position     position
}

type rangeParams struct {
	TextDocument resource
	Range        textRange
}

type referenceParams struct {
	positionParams
	Context struct{ IncludeDeclaration bool }
}

type renameParams struct {
	positionParams
	NewName string
}

type workspaceSymbolParams struct{ Query string }

// The severities of diagnostics, and of messages to the user.
const (
	severityError = iota + 1
	severityWarning
	severityInformation
	severityHint
)

// tagUnnecessary has editors show a diagnostic's text in grey.
const tagUnnecessary = 1

type showMessageParams struct {
	Type    int    `json:"type"`
	Message string `json:"message"`
}

type diagnostic struct {
	Range    textRange     `json:"range"`
	Severity int           `json:"severity"`
	Source   string        `json:"source"`
	Message  string        `json:"message"`
	Tags     []int         `json:"tags,omitempty"`
	Related  []relatedNote `json:"relatedInformation,omitempty"`
}

type relatedNote struct {
	Location location `json:"location"`
	Message  string   `json:"message"`
}

type publishDiagnosticsParams struct {
	URI         string       `json:"uri"`
	Version     *int         `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

type codeAction struct {
	Title       string        `json:"title"`
	Kind        string        `json:"kind"`
	Diagnostics []diagnostic  `json:"diagnostics"`
	Edit        workspaceEdit `json:"edit"`
}

type markupContent struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

type hover struct {
	Contents markupContent `json:"contents"`
	Range    textRange     `json:"range"`
}

type highlight struct {
	Range textRange `json:"range"`
}

// A completionKind chooses the icon of a completion.
type completionKind int

const (
	completeFunction completionKind = 3
	completeField    completionKind = 5
	completeVariable completionKind = 6
	completeType     completionKind = 7
	completeModule   completionKind = 9
	completeKeyword  completionKind = 14
	completeName     completionKind = 20 // one of a fixed set
	completeConstant completionKind = 21
	completeStruct   completionKind = 22
)

type completionItem struct {
	Label    string         `json:"label"`
	Kind     completionKind `json:"kind"`
	Detail   string         `json:"detail,omitempty"`
	SortText string         `json:"sortText"`
}

type completionList struct {
	IsIncomplete bool             `json:"isIncomplete"` // further typing may give other items
	Items        []completionItem `json:"items"`
}

type signatureHelp struct {
	Signatures      []signature `json:"signatures"`
	ActiveSignature int         `json:"activeSignature"`
	ActiveParameter int         `json:"activeParameter"`
}

type signature struct {
	Label         string      `json:"label"`
	Documentation string      `json:"documentation,omitempty"`
	Parameters    []parameter `json:"parameters"`
}

type parameter struct {
	Label string `json:"label"` // a part of its signature's
}

// A symbolKind chooses the icon of a symbol.
type symbolKind int

const (
	symbolType     symbolKind = 5
	symbolField    symbolKind = 8
	symbolFunction symbolKind = 12
	symbolVariable symbolKind = 13
	symbolConstant symbolKind = 14
	symbolStruct   symbolKind = 23
)

type documentSymbol struct {
	Name           string           `json:"name"`
	Detail         string           `json:"detail,omitempty"`
	Kind           symbolKind       `json:"kind"`
	Range          textRange        `json:"range"`
	SelectionRange textRange        `json:"selectionRange"`
	Children       []documentSymbol `json:"children,omitempty"`
}

type workspaceSymbol struct {
	Name     string     `json:"name"`
	Kind     symbolKind `json:"kind"`
	Location location   `json:"location"`
}

// hintType is the kind of an inlay hint that shows a type.
const hintType = 1

type inlayHint struct {
	Position position `json:"position"`
	Label    string   `json:"label"`
	Kind     int      `json:"kind"`
}
