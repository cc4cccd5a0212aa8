package packet

import (
	"encoding/binary"
	"fmt"

	"github.com/errant/errant/internal/world"
)

// Outbox collects packets for the server, and knows which of the commands among
// them the server has dealt with. It does no I/O. The zero Outbox is empty.
type Outbox struct {
	queued []byte
	// sent is the number of the latest command, and acknowledged of the latest that is completed.
	sent, acknowledged uint16
}

// Counted puts a length before a text of at most 255 bytes.
func Counted(s string) string { return string([]byte{byte(len(s))}) + s }

// Send queues a packet that the server does not acknowledge.
func (o *Outbox) Send(packet string) {
	o.queued = binary.BigEndian.AppendUint16(o.queued, uint16(len(packet)))
	o.queued = append(o.queued, packet...)
}

// Command queues what a player would type. The server answers it with [Completed].
func (o *Outbox) Command(words string) {
	const noRepeat = "\x00\x00\x00\x00"
	o.sent++
	o.Send("ncom " + string(binary.BigEndian.AppendUint16(nil, o.sent)) + noRepeat + words)
}

// Sync queues a command that does nothing and takes no time. The server works in order,
// so its acknowledgement stands for those of the packets before it, which get none.
func (o *Outbox) Sync() { o.Command("run_stop") }

// LookAt asks what is at an offset from the hero. The answer is texts of type [TextCommand].
func (o *Outbox) LookAt(offset world.Pos) { o.Send(fmt.Sprintf("lookat %d %d", offset.X, offset.Y)) }

// Apply works, eats or enters the item with a tag.
func (o *Outbox) Apply(tag uint32) { o.Send(fmt.Sprintf("apply %d", tag)) }

// WholeStack is the count at which [Outbox.Move] moves all that there are.
const WholeStack = 0

// Move puts some of the item with a tag in a location: the hero's tag, or [Ground].
func (o *Outbox) Move(location, tag uint32, count int) {
	o.Send(fmt.Sprintf("move %d %d %d", location, tag, count))
}

// AskFace asks for a face's picture.
func (o *Outbox) AskFace(face uint16) { o.Send(fmt.Sprintf("askface %d", face)) }

// LastCommand is the number of the latest command.
func (o *Outbox) LastCommand() uint16 { return o.sent }

// Acknowledge notes that the server has dealt with the commands up to a number.
func (o *Outbox) Acknowledge(number uint16) { o.acknowledged = number }

// Pending reports whether the command with a number has yet to be acknowledged. Numbers wrap round.
func (o *Outbox) Pending(number uint16) bool { return int16(number-o.acknowledged) > 0 }

// Drain returns the bytes to write, and forgets them.
func (o *Outbox) Drain() []byte {
	queued := o.queued
	o.queued = nil
	return queued
}
