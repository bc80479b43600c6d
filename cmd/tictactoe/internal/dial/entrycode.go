package dial

import "regexp"

// entryCodeFragment carries the code in a URL's fragment, because browsers do not send that part to servers.
const entryCodeFragment = "#code="

var entryCodeInLink = regexp.MustCompile(entryCodeFragment + `([0-9A-Za-z-]+)`)

// PersonalLink returns the link that opens a tournament's page with an entry code filled in.
func PersonalLink(tournamentLink, code string) string {
	return tournamentLink + entryCodeFragment + code
}

// EntryCodeIn returns the entry code in a personal link, or "" if the invitation has none.
func EntryCodeIn(invitation string) string {
	if found := entryCodeInLink.FindStringSubmatch(invitation); found != nil {
		return found[1]
	}
	return ""
}
