// Rewrites a Go program so that it fuses multiply-adds on any machine.
//
// Usage: fuse LIBRARY OUT FILE...
//
// The language lets a compiler skip the rounding of a product that is then added or subtracted,
// unless a conversion such as float64(...) forces it. The arm64 compiler always does; the amd64
// one only from Go 1.25. Here such a product becomes a pair of factors, which math.FMA takes. It
// is followed through brackets, negation, variables that are set once and one-line functions.
package main

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"log"
	"os"
	"path/filepath"
)

const helpers = `package main

import _math "math"

type _float interface{ ~float32 | ~float64 }
type _pair[T _float] struct{ a, b T }

func _mul[T _float](a, b T) _pair[T]       { return _pair[T]{a, b} }
func _neg[T _float](p _pair[T]) _pair[T]   { return _pair[T]{-p.a, p.b} }
func _round[T _float](p _pair[T]) T        { return T(p.a * p.b) }
func _add[T _float](p _pair[T], c T) T     { return T(_math.FMA(float64(p.a), float64(p.b), float64(c))) }
func _sub[T _float](p _pair[T], c T) T     { return _add(p, -c) }
func _addTo[T _float](c T, p _pair[T]) T   { return _add(p, c) }
func _addInto[T _float](c *T, p _pair[T])  { *c = _add(p, *c) }
`

var (
	files   = token.NewFileSet()
	sources = map[string]string{}
	info    = types.Info{
		Types: map[ast.Expr]types.TypeAndValue{},
		Defs:  map[*ast.Ident]types.Object{},
		Uses:  map[*ast.Ident]types.Object{},
	}
	// The variables and functions that now hold or return a pair, and the nodes that define them.
	paired  = map[types.Object]bool{}
	defines = map[ast.Node]bool{}
)

func main() {
	var trees []*ast.File
	for _, name := range os.Args[3:] {
		text, err := os.ReadFile(name)
		check(err)
		tree, err := parser.ParseFile(files, name, text, 0)
		check(err)
		sources[name], trees = string(text), append(trees, tree)
	}
	library := importer.ForCompiler(files, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(filepath.Join(os.Args[1], path+".a"))
	})
	_, err := (&types.Config{Importer: library}).Check("main", files, trees, &info)
	check(err)
	findPairs(trees)
	write("fused_helpers.go", helpers)
	for i, tree := range trees {
		write(filepath.Base(os.Args[3+i]), inside(tree))
	}
}

func check(err error) {
	if err != nil {
		log.New(os.Stderr, "", 0).Fatal(err)
	}
}

func write(name, text string) {
	check(os.WriteFile(filepath.Join(os.Args[2], name), []byte(text+"\n"), 0o644))
}

func findPairs(trees []*ast.File) {
	// A variable that changes, or a function that is passed around, must keep its type.
	changed, uncalled := map[types.Object]bool{}, map[types.Object]int{}
	for _, object := range info.Uses {
		uncalled[object]++
	}
	each(trees, func(node ast.Node) {
		var targets []ast.Expr
		switch n := node.(type) {
		case *ast.AssignStmt:
			targets = n.Lhs
		case *ast.IncDecStmt:
			targets = []ast.Expr{n.X}
		case *ast.RangeStmt:
			targets = []ast.Expr{n.Value}
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				targets = []ast.Expr{n.X}
			}
		case *ast.CallExpr:
			uncalled[used(n.Fun)]--
		}
		for _, target := range targets {
			changed[used(target)] = true
		}
	})
	each(trees, func(node ast.Node) {
		if f, ok := node.(*ast.FuncDecl); ok && f.Recv == nil && len(f.Body.List) == 1 {
			last, ok := f.Body.List[0].(*ast.ReturnStmt)
			if ok && len(last.Results) == 1 && isPair(last.Results[0]) {
				result, object := f.Type.Results.List[0], info.Defs[f.Name]
				if result.Names == nil && isFloat(result.Type) && uncalled[object] == 0 {
					paired[object], defines[last.Results[0]], defines[result] = true, true, true
				}
			}
		}
	})
	each(trees, func(node ast.Node) {
		if n, ok := node.(*ast.AssignStmt); ok && n.Tok == token.DEFINE && len(n.Lhs) == len(n.Rhs) {
			for i, value := range n.Rhs {
				if v := info.Defs[n.Lhs[i].(*ast.Ident)]; v != nil && !changed[v] && isPair(value) {
					paired[v], defines[value] = true, true
				}
			}
		}
	})
}

func each(trees []*ast.File, visit func(ast.Node)) {
	for _, tree := range trees {
		ast.Inspect(tree, func(node ast.Node) bool { visit(node); return true })
	}
}

func used(e ast.Expr) types.Object {
	if brackets, ok := e.(*ast.ParenExpr); ok {
		return used(brackets.X)
	}
	name, _ := e.(*ast.Ident)
	return info.Uses[name]
}

func isFloat(e ast.Expr) bool {
	known := info.Types[e]
	if known.Type == nil || known.Value != nil {
		return false
	}
	basic, ok := known.Type.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsFloat != 0
}

func isPair(e ast.Expr) bool {
	switch n := e.(type) {
	case *ast.BinaryExpr:
		return n.Op == token.MUL && isFloat(n)
	case *ast.ParenExpr:
		return isPair(n.X)
	case *ast.UnaryExpr:
		return n.Op == token.SUB && isPair(n.X)
	case *ast.CallExpr:
		return paired[used(n.Fun)]
	}
	return paired[used(e)] && isFloat(e)
}

// pair is the text of an expression that isPair, left unrounded.
func pair(e ast.Expr) string {
	switch n := e.(type) {
	case *ast.BinaryExpr:
		return "_mul(" + text(n.X) + ", " + text(n.Y) + ")"
	case *ast.ParenExpr:
		return pair(n.X)
	case *ast.UnaryExpr:
		return "_neg(" + pair(n.X) + ")"
	}
	return inside(e)
}

func signed(op token.Token, e ast.Expr) string {
	if op == token.SUB || op == token.SUB_ASSIGN {
		return "_neg(" + pair(e) + ")"
	}
	return pair(e)
}

// rewritten is the node's new text, or "" if only its parts may change. Operands keep their order.
func rewritten(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Field:
		if defines[n] {
			return "_pair[" + inside(n) + "]"
		}
	case *ast.AssignStmt:
		if (n.Tok == token.ADD_ASSIGN || n.Tok == token.SUB_ASSIGN) && isPair(n.Rhs[0]) {
			target, product := text(n.Lhs[0]), signed(n.Tok, n.Rhs[0])
			if !info.Types[n.Lhs[0]].Addressable() { // an entry of a map
				return target + " = _addTo(" + target + ", " + product + ")"
			}
			return "_addInto(&" + target + ", " + product + ")"
		}
	case ast.Expr:
		sum, ok := n.(*ast.BinaryExpr)
		adds := ok && (sum.Op == token.ADD || sum.Op == token.SUB)
		switch {
		case defines[n]:
			return pair(n)
		case isPair(n):
			return "_round(" + pair(n) + ")"
		case adds && isPair(sum.Y):
			return "_addTo(" + text(sum.X) + ", " + signed(sum.Op, sum.Y) + ")"
		case adds && isPair(sum.X) && sum.Op == token.ADD:
			return "_add(" + pair(sum.X) + ", " + text(sum.Y) + ")"
		case adds && isPair(sum.X):
			return "_sub(" + pair(sum.X) + ", " + text(sum.Y) + ")"
		}
	}
	return ""
}

func text(node ast.Node) string {
	if own := rewritten(node); own != "" {
		return own
	}
	return inside(node)
}

// inside is the node's own text, with its parts rewritten.
func inside(node ast.Node) string {
	file := files.File(node.Pos())
	source, result, done := sources[file.Name()], "", file.Offset(node.Pos())
	ast.Inspect(node, func(part ast.Node) bool {
		if part == nil || part == node {
			return true
		}
		own := rewritten(part)
		if own != "" {
			result += source[done:file.Offset(part.Pos())] + own
			done = file.Offset(part.End())
		}
		return own == ""
	})
	return result + source[done:file.Offset(node.End())]
}
