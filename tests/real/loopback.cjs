// Some servers listen on every interface and have no option for it, so this is loaded before them.
const dns = require("node:dns");
const { Server } = require("node:net");

const [listen, lookup] = [Server.prototype.listen, dns.lookup];
Server.prototype.listen = function (port, ...rest) {
  // Without a host, `listen` binds before it returns, and callers rely on that. So the look-up must answer at once.
  dns.lookup = (address, options, done) => (done ? done(null, [{ address, family: 4 }]) : options(null, address, 4));
  try {
    return listen.call(this, Number(port), "127.0.0.1", rest.find((argument) => typeof argument === "function"));
  } finally {
    dns.lookup = lookup;
  }
};
