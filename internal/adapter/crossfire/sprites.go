package crossfire

import (
	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/adapter/crossfire/sight"
)

// spriteLoader gets the pictures that the rulebook lacks from the server. It asks for each once, and takes none unasked.
type spriteLoader struct {
	out   *packet.Outbox
	faces *sight.Faces
	book  *rulebook
}

// request asks for a face's picture, if need be.
func (l *spriteLoader) request(f *sight.Face) {
	if !f.Requested && !l.book.hasSprite(f.Sprite) {
		f.Requested = true
		l.out.AskFace(f.Number)
	}
}

// requestNumber is request for the face with a number, if there is one.
func (l *spriteLoader) requestNumber(number uint16) {
	if f := l.faces.Lookup(number); f != nil {
		l.request(f)
	}
}

func (l *spriteLoader) receive(p packet.FaceImage) {
	if f := l.faces.Lookup(p.Face); f != nil && f.Requested {
		l.book.addSprite(f.Sprite, p.PNG)
	}
}
