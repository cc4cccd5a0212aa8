package packet

// cursor reads fields. Past the end it gives zeros, and remembers that it was short.
type cursor struct {
	data  []byte
	short bool
}

func (c *cursor) bytes(n int) []byte {
	if n > len(c.data) {
		c.data, c.short = nil, true
		return nil
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

func (c *cursor) number(size int) (n uint64) {
	for _, b := range c.bytes(size) {
		n = n<<8 | uint64(b)
	}
	return n
}

func (c *cursor) u8() byte        { return byte(c.number(1)) }
func (c *cursor) u16() uint16     { return uint16(c.number(2)) }
func (c *cursor) u32() uint32     { return uint32(c.number(4)) }
func (c *cursor) counted() []byte { return c.bytes(int(c.u8())) }
func (c *cursor) rest() string    { return string(c.bytes(len(c.data))) }
func (c *cursor) more() bool      { return len(c.data) > 0 }
