FROM golang:1.26 AS build
WORKDIR /src
COPY . .
ARG VERSION
RUN make build VERSION="$VERSION" && mkdir /data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /src/bin/tictactoe /tictactoe
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
ENV TICTACTOE_LISTEN=:50051 TICTACTOE_HTTP=:8080 TICTACTOE_DB=/data/tictactoe.db SQLITE_TMPDIR=/data
VOLUME /data
EXPOSE 50051 8080
ENTRYPOINT ["/tictactoe"]
CMD ["serve"]
