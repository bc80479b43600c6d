package dial

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
)

const (
	// DefaultPort is the server's default port for gRPC.
	DefaultPort = "50051"
	// DefaultAddress is where a server listens, and where commands look for one, by default.
	DefaultAddress = "127.0.0.1:" + DefaultPort
)

var hostName = regexp.MustCompile(`^[\pL\pN_.-]*$`)

// parseAddress parses HOST:PORT, in which either part may be left out.
func parseAddress(text string) (string, error) {
	host, port, err := net.SplitHostPort(ExpandPort(strings.TrimSuffix(text, "/")))
	if err != nil {
		host, port = strings.Trim(text, "[]"), DefaultPort
	}
	name := host
	if ip, err := netip.ParseAddr(host); err == nil {
		name = ip.Zone()
	}
	n, err := strconv.ParseUint(port, 10, 16)
	if err != nil || n == 0 || !hostName.MatchString(name) {
		return "", fmt.Errorf("%q is not a server address: use HOST:PORT, such as localhost:%s", text, DefaultPort)
	}
	return net.JoinHostPort(cmp.Or(host, "localhost"), port), nil
}

// ExpandPort turns a bare port into a loopback address, and returns anything else unchanged.
func ExpandPort(address string) string {
	if _, err := strconv.ParseUint(address, 10, 16); err == nil {
		return "127.0.0.1:" + address
	}
	return address
}

// PageAddress converts the value of --http to an address. It returns "" for "off".
func PageAddress(flag string) string {
	if strings.EqualFold(flag, "off") {
		return ""
	}
	return ExpandPort(flag)
}

// IsLocal reports whether HOST or HOST:PORT is localhost, a loopback address or an unspecified address. Other machines
// cannot use such an address to reach this one.
func IsLocal(address string) bool {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		host = address
	}
	ip, _ := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || ip.IsLoopback() || ip.IsUnspecified()
}
