package e2e

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

var (
	markdownLink    = regexp.MustCompile(`\]\(([^)#]*)(?:#([^)]+))?\)`)
	markdownHeading = regexp.MustCompile(`(?m)^#+ (.+)$`)
	notInAnchor     = regexp.MustCompile(`[^\w -]`)
)

// docPages returns the paths of the Markdown pages, relative to the repository's root.
func docPages(t *testing.T) []string {
	repository := os.DirFS(root)
	return slices.Concat(must.Do(fs.Glob(repository, "*.md"))(t), must.Do(fs.Glob(repository, "docs/*.md"))(t))
}

// headingAnchors returns the anchors that GitHub generates for the headings of a page.
func headingAnchors(text string) (anchors []string) {
	for _, heading := range markdownHeading.FindAllStringSubmatch(text, -1) {
		anchor := notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), "")
		anchors = append(anchors, strings.ReplaceAll(anchor, " ", "-"))
	}
	return anchors
}

func TestLinksInDocsResolve(t *testing.T) {
	for _, page := range docPages(t) {
		for _, link := range markdownLink.FindAllStringSubmatch(readDoc(t, page), -1) {
			file, anchor := link[1], link[2]
			if strings.Contains(file, "://") {
				continue
			}
			target := page
			if file != "" {
				target = path.Join(path.Dir(page), file)
			}
			if _, err := os.Stat(filepath.Join(root, target)); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, target)
			} else if anchor != "" && !slices.Contains(headingAnchors(readDoc(t, target)), anchor) {
				t.Errorf("%s links to #%s, which is not a heading of %s", page, anchor, target)
			}
		}
	}
}

func TestReadmeListsEveryPage(t *testing.T) {
	readme := readDoc(t, "README.md")
	for _, page := range docPages(t) {
		if page != "README.md" && !strings.Contains(readme, "]("+page+") |") {
			t.Errorf("the README's table of pages does not list %s", page)
		}
	}
}

func TestGuaranteesNameExistingTests(t *testing.T) {
	var sources strings.Builder
	must.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		// In a git work tree, .git is a file. Returning SkipDir for a file would skip the rest of its directory.
		if entry.IsDir() && (entry.Name() == "node_modules" || entry.Name() == ".git") {
			return fs.SkipDir
		}
		if strings.HasSuffix(file, "_test.go") {
			sources.WriteString(readDoc(t, file))
		}
		return nil
	}))
	names := regexp.MustCompile("`(Test\\w+)`").FindAllStringSubmatch(readDoc(t, "docs/guarantees.md"), -1)
	if len(names) == 0 {
		t.Fatal("docs/guarantees.md names no tests")
	}
	for _, name := range names {
		if !strings.Contains(sources.String(), "\nfunc "+name[1]+"(") {
			t.Errorf("docs/guarantees.md names %s, which does not exist", name[1])
		}
	}
}
