package record

// parseSGFLeaves parses an SGF collection, and calls add for each leaf of each tree, in the order of the file. The
// draft holds the moves from the root to the leaf, and the line on which the leaf's variation starts. Drafts share
// their moves, so add must copy any that it keeps.
func parseSGFLeaves(text string, _ ReadOptions, add func(draft) error) error {
	s := &sgfScanner{rest: text, line: 1}
	for s.nextGame() {
		tree := &sgfTree{add: add}
		tree.current.Rules.Size = gomokuSize
		if err := s.walk(tree.parseProperty); err != nil {
			return err
		}
	}
	return nil
}

// An sgfTree holds the parser's state for one game and its variations.
type sgfTree struct {
	current sgfGame
	// parents holds the state at the start of each open variation, which is restored at its end.
	parents []sgfGame
	// branched is true if the current node has variations, and so is not a leaf.
	branched bool
	add      func(draft) error
}

func (t *sgfTree) parseProperty(p property) error {
	switch p.name {
	case "(":
		t.parents = append(t.parents, t.current)
		t.current.line, t.branched = p.line, false
		return nil
	case ")":
		return t.endVariation()
	case "B", "W": // A move after the variations is not standard, but it clearly continues their parent.
		t.branched = false
	}
	if err := t.current.parseProperty(p); err != nil {
		return err
	}
	if t.current.truncated {
		return errorAt(p.line, "one side passes and the other moves twice: an opening cannot contain a pass")
	}
	return nil
}

func (t *sgfTree) endVariation() error {
	if !t.branched {
		if err := t.current.placeStones(); err != nil {
			return err
		}
		if err := t.add(t.current.draft); err != nil {
			return err
		}
	}
	last := len(t.parents) - 1
	t.current, t.parents, t.branched = t.parents[last], t.parents[:last], true
	return nil
}
