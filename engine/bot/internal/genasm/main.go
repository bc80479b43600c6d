// Command genasm generates the AVX2 assembly of the network and of its trainer. "make generate" runs it.
//
// Each generated function has a counterpart in plain Go, in its package's kernels.go, which documents it.
package main

import (
	"flag"
	"log"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// registerBytes is the size of an AVX2 register.
const registerBytes = 32

func main() {
	flag.Parse()
	build.ConstraintExpr("!purego")
	switch flag.Arg(0) {
	case "network":
		generateNetwork()
	case "train":
		generateTrainer()
	default:
		log.Fatal("usage: genasm -out FILE network|train")
	}
	build.Generate()
}

// pointer loads a parameter that is a pointer.
func pointer(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// base loads the address of the first element of a parameter that is a slice.
func base(name string) reg.Register { return build.Load(build.Param(name).Base(), build.GP64()) }

// length loads the length of a parameter that is a slice.
func length(name string) reg.Register { return build.Load(build.Param(name).Len(), build.GP64()) }

// at returns the memory at an offset in bytes from an address.
func at(address reg.Register, offset int) operand.Mem {
	return operand.Mem{Base: address, Disp: offset}
}

// part returns the part of the vector in memory that belongs in its ith register.
func part(vector operand.Mem, i int) operand.Mem { return vector.Offset(i * registerBytes) }

func advance(address reg.Register, bytes int) { build.ADDQ(operand.U32(bytes), address) }

// element returns the element of an array whose 16-bit index is in memory. Each element has the given size.
func element(array reg.Register, index operand.Mem, size int) operand.Mem {
	address := build.GP64()
	build.MOVWQZX(index, address)
	build.IMUL3Q(operand.U32(size), address, address)
	build.ADDQ(array, address)
	return at(address, 0)
}

// registers allocates n vector registers.
func registers(n int) []reg.VecVirtual {
	all := make([]reg.VecVirtual, n)
	for i := range all {
		all[i] = build.YMM()
	}
	return all
}

// load loads a vector into n new registers.
func load(vector operand.Mem, n int) []reg.VecVirtual {
	all := registers(n)
	for i, r := range all {
		build.VMOVDQU(part(vector, i), r)
	}
	return all
}

func store(all []reg.VecVirtual, vector operand.Mem) {
	for i, r := range all {
		build.VMOVDQU(r, part(vector, i))
	}
}

func zero() reg.VecVirtual {
	r := build.YMM()
	build.VPXOR(r, r, r)
	return r
}

// repeated returns a register that holds the given 32 bits in every lane.
func repeated(bits uint32) reg.VecVirtual {
	scalar, r := build.GP32(), build.YMM()
	build.MOVL(operand.U32(bits), scalar)
	build.VMOVD(scalar, r.AsX())
	build.VPBROADCASTD(r.AsX(), r)
	return r
}

// loop generates a loop that runs body count times. It overwrites count.
func loop(count reg.Register, body func()) {
	build.TESTQ(count, count)
	build.JZ(operand.LabelRef("done"))
	build.Label("loop")
	body()
	build.DECQ(count)
	build.JNZ(operand.LabelRef("loop"))
	build.Label("done")
}

// finish ends a function. Clearing the upper halves of the registers avoids a penalty in the Go code that follows.
func finish() {
	build.VZEROUPPER()
	build.RET()
}
