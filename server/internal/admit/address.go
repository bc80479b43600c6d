package admit

import (
	"net/netip"
	"slices"
	"strings"
)

// An Address is where a caller is: one IPv4 address, or the 64-bit prefix that
// an IPv6 network has to itself.
type Address netip.Addr

// AddressOf returns the Address of an IP address.
func AddressOf(ip netip.Addr) Address {
	ip = ip.Unmap()
	if ip.Is6() {
		return Address(netip.PrefixFrom(ip, 64).Masked().Addr())
	}
	return Address(ip)
}

func (a Address) String() string { return netip.Addr(a).String() }

// Proxies are the networks whose word is taken for where a caller is.
type Proxies []netip.Prefix

// Trusts reports whether ip is a proxy.
func (p Proxies) Trusts(ip netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(ip.Unmap().WithZone("")) })
}

// Origin returns the address of a caller whose connection came from peer. It
// follows X-Forwarded-For from the right for as long as a proxy wrote it; what
// stands further left, the caller may have made up.
func (p Proxies) Origin(peer netip.Addr, forwardedFor []string) Address {
	if len(forwardedFor) == 0 {
		return AddressOf(peer)
	}
	hops := strings.Split(strings.Join(forwardedFor, ","), ",")
	for i := len(hops) - 1; i >= 0 && p.Trusts(peer); i-- {
		hop := strings.TrimSpace(hops[i])
		if ip, err := netip.ParseAddr(hop); err == nil {
			peer = ip
		} else if withPort, err := netip.ParseAddrPort(hop); err == nil {
			peer = withPort.Addr()
		} else {
			break
		}
	}
	return AddressOf(peer)
}
