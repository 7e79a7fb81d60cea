host: 127.0.0.1
port: ${mailPort}
security: none
