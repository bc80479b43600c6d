#!/bin/bash
# A fake Gomocup engine. It plays the first empty cell, starting with the last row and moving up. Its argument
# selects a quirk, such as crashing or hanging. It appends the IDs of its processes to the file "pids".
quirk=$1
echo $$ >>pids
declare -A taken
moves=0

say() { if [[ $quirk == chatty ]]; then printf '%s\r' "$1"; else printf '%s\r\n' "$1"; fi; }

move() {
	moves=$((moves + 1))
	case $quirk in
	chatty)
		say "MESSAGE best [3,3]"
		say "$(printf 'DEBUG %0200000d' 0)"
		say "ERROR only a warning"
		echo 0,0 >&2
		;;
	crashes-once) ((moves < 2)) || ! mkdir crashed 2>/dev/null || exit 3 ;;
	crashes) echo "out of memory" >&2 && exit 3 ;;
	hangs) sleep 1000 & echo $! >>pids && wait ;;
	rejects-position) say "ERROR no network for this size" && return ;;
	waits) # Think until the test creates the file "go".
		say "MESSAGE thinking"
		until [[ -e go ]]; do sleep 0.05; done
		;;
	misspells) say h8 && return ;;
	cheats) ((moves < 2)) || { say "$last" && return; } ;;
	esac
	for ((i = 0; ; i++)); do
		last=$((i % size)),$((size - 1 - i / size))
		[[ ${taken[$last]} ]] || break
	done
	taken[$last]=1
	if [[ $quirk == suggests ]]; then say "SUGGEST $last"; else say "$last"; fi
}

[[ $quirk != chatty ]] || say "MESSAGE hello, 1,1"
# With this second argument, the engine is known to answer ABOUT even if its first reply comes too late.
[[ $2 != introduces-itself ]] || say 'name="fake"'
while IFS=$' \r' read -r command argument _; do
	case $command in
	START)
		size=$argument
		if [[ $quirk == gated ]]; then # Wait until the test creates the file "loaded", and delete it.
			say "MESSAGE loading"
			until rm loaded 2>/dev/null; do sleep 0.05; done
		fi
		if [[ $quirk == rejects-board ]]; then say "ERROR unsupported size"; else say OK; fi
		;;
	ABOUT) if [[ $quirk == no-about ]]; then say "weights loaded"; else say 'name="fake"'; fi ;;
	RESTART) if [[ $quirk == restarts ]]; then taken=() && say OK; else say "UNKNOWN command"; fi ;;
	*,*,*) taken[${command%,*}]=1 ;;
	TURN) taken[$argument]=1 && move ;;
	BEGIN | DONE) move ;;
	PLAY) say "$argument" ;;
	END) [[ $quirk == chatty ]] || exit ;;
	esac
done
sleep 1000 & echo $! >>pids && wait # Like some real engines, it does not exit at the end of its input.
