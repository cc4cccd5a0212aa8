FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY cmd cmd
COPY internal internal
RUN go build -ldflags "-s -w" -o /errant ./cmd/errant

# Ollama, as a user that is not root. Only the "model" profile builds it.
FROM ollama/ollama AS model
RUN install -d -o 65532 -g 65532 /models
ENV HOME=/models
USER 65532:65532

FROM debian:bookworm-slim AS errant
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /errant /usr/local/bin/errant
# A new volume takes this folder's owner.
RUN install -d -o 65532 -g 65532 /data
ENV ERRANT_DATA=/data
USER 65532:65532
VOLUME /data
ENTRYPOINT ["errant"]
CMD ["play", "--web", "0.0.0.0:7171"]
