examples:
  fires:
    - command: docker compose down -v
    - command: docker compose -f dev.yaml down --volumes
    - command: docker-compose -p shop down -v
    - command: docker volume rm shop_db
    - command: docker volume prune -af
    - command: docker system prune -f
  silent:
    - command: docker compose down
    - command: docker compose down -v --dry-run
    - command: docker run -v data:/data alpine
    - command: docker builder prune
    - command: docker exec db psql -c "DROP TABLE carts"
