package admit

import (
	"net/netip"
	"slices"
	"strings"
)

// An Address identifies the source of a call for the purpose of limits. It is an IPv4 address, or the /64 prefix of an
// IPv6 address, because one IPv6 network controls a whole /64.
type Address netip.Addr

// addressOf returns the Address of an IP address.
func addressOf(ip netip.Addr) Address {
	ip = ip.Unmap()
	if ip.Is6() {
		return Address(netip.PrefixFrom(ip, 64).Masked().Addr())
	}
	return Address(ip)
}

func (a Address) String() string { return netip.Addr(a).String() }

// Proxies lists the networks of the proxies whose X-Forwarded-For headers are trusted.
type Proxies []netip.Prefix

// trusts reports whether ip belongs to a trusted proxy.
func (p Proxies) trusts(ip netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(ip.Unmap().WithZone("")) })
}

// Origin returns the address of a caller whose connection came from peer. It reads X-Forwarded-For from right to left,
// and stops at the first address that is not a trusted proxy. The caller could have forged anything to the left of
// that.
func (p Proxies) Origin(peer netip.Addr, forwardedFor []string) Address {
	if len(forwardedFor) == 0 {
		return addressOf(peer)
	}
	hops := strings.Split(strings.Join(forwardedFor, ","), ",")
	for i := len(hops) - 1; i >= 0 && p.trusts(peer); i-- {
		hop := strings.TrimSpace(hops[i])
		if ip, err := netip.ParseAddr(hop); err == nil {
			peer = ip
		} else if withPort, err := netip.ParseAddrPort(hop); err == nil {
			peer = withPort.Addr()
		} else {
			break
		}
	}
	return addressOf(peer)
}
